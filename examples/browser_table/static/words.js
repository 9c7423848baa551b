// The page's own words. Everything about the game arrives from the server, already worded.

const WORDS = {
  ru: {
    title: "Мачи Коро",
    otherLanguage: "English",
    newGame: "Новая игра",
    fast: "Быстрые боты",
    who: "Кто играет?",
    goal: "Бросайте кубики, собирайте доход и стройте город. Побеждает тот, кто первым откроет все достопримечательности.",
    player: "Игрок",
    playedBy: "Кто играет",
    person: "Человек",
    bot: "бот",
    bots: { random: "Случайный бот", greedy: "Жадный бот", search: "Сильный бот" },
    addSeat: "+ Добавить игрока",
    removeSeat: "Убрать игрока",
    start: "Начать игру",
    again: "Сыграть ещё",
    market: "Рынок",
    log: "Ход игры",
    emptyLog: "Здесь появятся броски и выплаты.",
    hint: "Наведите указатель на карту, чтобы рассмотреть её.",
    coins: "Монеты",
    left: "Осталось на рынке",
    built: "построено",
    unbuilt: "не построено",
    lacking: "нужно ещё",
    reasons: { not_on_offer: "нет в наличии", already_owned: "уже есть" },
    botTurn: "ходит бот…",
    slowBot: "Бот думает. Первый ход может занять до минуты.",
    gone: "Этой игры больше нет. Начните новую.",
    offline: "Сервер не отвечает. Проверьте, запущен ли он, и обновите страницу.",
  },
  en: {
    title: "Machi Koro",
    otherLanguage: "Русский",
    newGame: "New game",
    fast: "Fast bots",
    who: "Who is playing?",
    goal: "Roll the dice, collect your income and grow your city. The first to open every landmark wins.",
    player: "Player",
    playedBy: "Played by",
    person: "Person",
    bot: "bot",
    bots: { random: "Random bot", greedy: "Greedy bot", search: "Strong bot" },
    addSeat: "+ Add a player",
    removeSeat: "Remove this player",
    start: "Start the game",
    again: "Play again",
    market: "Market",
    log: "Log",
    emptyLog: "Rolls and payments will appear here.",
    hint: "Point at a card for a closer look.",
    coins: "Coins",
    left: "Left in the market",
    built: "built",
    unbuilt: "not built",
    lacking: "short by",
    reasons: { not_on_offer: "sold out", already_owned: "owned" },
    botTurn: "the bot is playing…",
    slowBot: "The bot is thinking. Its first move can take up to a minute.",
    gone: "That game is gone. Start a new one.",
    offline: "The server does not answer. Check that it is running, and reload the page.",
  },
};

export let lang = localStorage.getItem("lang") === "en" ? "en" : "ru";
export let words = WORDS[lang];

export function switchLanguage() {
  lang = lang === "ru" ? "en" : "ru";
  words = WORDS[lang];
  localStorage.setItem("lang", lang);
}

export function translatePage() {
  document.documentElement.lang = lang;
  document.title = words.title;
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = words[node.dataset.word];
  }
}
