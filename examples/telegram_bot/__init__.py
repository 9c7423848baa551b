"""A Telegram bot that hosts games in Russian and English. ``docs/chat-bot.rst`` is its manual.

`host` extends ``chat_bot.py`` and knows nothing of Telegram. `handlers` feeds it updates,
`_delivery` and `sending` get its replies to their chats, and `running` starts it all.
"""
