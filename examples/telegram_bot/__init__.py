"""A Telegram bot that hosts games in Russian and English. ``docs/chat-bot.rst`` is its manual.

`host` adds to the chat skeleton and knows nothing of Telegram. `handlers` and `sending` are the
adapter, and `running` starts it.
"""
