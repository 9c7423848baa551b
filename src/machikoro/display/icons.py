"""The icons, each a filled path on a 24 by 24 grid."""

from machikoro.rules.enums import Color, Icon

ICONS = {
    Icon.WHEAT: (
        "M11.3 9h1.4v14h-1.4zM12 1q3.4 3.6 0 7.6Q8.6 4.6 12 1zM11 12.5Q6 12 6 7q5 .5 5 5.5z"
        "M13 12.5q5-.5 5-5.5-5 .5-5 5.5zM11 18.5Q6 18 6 13q5 .5 5 5.5z"
        "M13 18.5q5-.5 5-5.5-5 .5-5 5.5z"
    ),
    Icon.ANIMAL: (
        "M7 2l2 4h6l2-4q2 2.5.5 5.5L23 8q-1 3.5-6 3v4q2 1 2 3.5 0 3.5-7 3.5t-7-3.5"
        "Q5 16 7 15v-4Q2 11.5 1 8l5.5-.5Q5 4.5 7 2zM9 10v2h2v-2zM13 10v2h2v-2z"
        "M8.5 17.5v2h2v-2zM13.5 17.5v2h2v-2z"
    ),
    Icon.GEAR: (
        "M10 2h4l.5 3 1 .5L18 3.5 20.5 6l-2 2.5.5 1 3 .5v4l-3 .5-.5 1 2 2.5-2.5 2.5"
        "-2.5-2-1 .5-.5 3h-4l-.5-3-1-.5-2.5 2L3.5 18l2-2.5-.5-1-3-.5v-4l3-.5.5-1-2-2.5"
        "L6 3.5l2.5 2 1-.5zM12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z"
    ),
    Icon.BOAT: "M2 16h20l-4 5H6zM12.5 2q7 5 7.5 12.5h-7.5zM11 5v9.5H4.5z",
    Icon.FLOWER: (
        "M6 3l3.5 3L12 2l2.5 4L18 3v6q0 4.5-5.2 5v5q2-3.5 7-3.5-1 6-7 6V23h-1.6v-1.5"
        "q-6 0-7-6 5 0 7 3.5v-5Q6 13.5 6 9z"
    ),
    Icon.FRUIT: (
        "M12 8q8-3.5 8.5 5 0 5-3.5 8-2.5 1.5-5 0-2.5 1.5-5 0-3.5-3-3.5-8Q4 4.5 12 8z"
        "M12 6.5Q12 2 17 1.5q0 4.5-5 5z"
    ),
    Icon.SHOP: (
        "M4 3h16l2.5 6.5q-2.6 3-5.25 0-2.6 3-5.25 0-2.6 3-5.25 0-2.6 3-5.25 0z"
        "M4 12.5h16V21h-3v-6h-4v6H4zM6.5 15v3.5h4V15z"
    ),
    Icon.CUP: (
        "M3 6h16q4 0 4 4t-4 4h-2.5Q15 18 10 18q-7 0-7-7zM17 8v4h2q2 0 2-2t-2-2zM2 19.5h17v2H2z"
    ),
    Icon.FACTORY: (
        "M2 21V9l5 3.5V9l5 3.5V9l5 3.5V3h4.5v18zM5 15.5V18h2.5v-2.5z"
        "M10 15.5V18h2.5v-2.5zM15 15.5V18h2.5v-2.5z"
    ),
    Icon.BRIEFCASE: (
        "M8 7V3.5h8V7h6v5.5h-8V11h-4v1.5H2V7zM10 5.5V7h4V5.5zM2 14h8v1.5h4V14h8v6.5H2z"
    ),
    Icon.COMBO: "M3 13h8v8H3zM17 13a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2l5.5 9h-11z",
    Icon.TOWER: (
        "M11.3 1h1.4l.8 6H16v3h-1.7L19 22h-3.5q-.5-4-3.5-4t-3.5 4H5l4.7-12H8V7h2.5z"
        "M12 11l-1.4 4.5h2.8z"
    ),
}

LANDMARK = "M12 2l10 6v1.5H2V8zM4 11h3v7H4zM10.5 11h3v7h-3zM17 11h3v7h-3zM2 19.5h20V22H2z"

# Each color has a shape too, for those who cannot tell the colors apart.
MARKS = {
    Color.BLUE: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z",
    Color.GREEN: "M4 4h16v16H4z",
    Color.RED: "M12 2l11 19H1z",
    Color.PURPLE: "M12 1l3 8h9l-7 5.5 2.5 8.5-7.5-5-7.5 5L7 14.5 0 9h9z",
}
