// The built-in player's levels, for a menu.

export const LEVELS = [
  ["cadet", "The cadet, who makes mistakes"],
  ["captain", "The captain, who plays soundly"],
  ["admiral", "The admiral, who thinks ahead"],
];
