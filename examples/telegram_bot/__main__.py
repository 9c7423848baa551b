"""Start the bot: ``TELEGRAM_BOT_TOKEN=... python examples/telegram_bot``."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[1])  # The folder of this package and of chat_bot.py.

try:
    from telegram_bot.running import main
except ModuleNotFoundError as error:
    sys.exit(f"{error}. The bot needs machikoro, and: pip install aiogram resvg-py")

main()
