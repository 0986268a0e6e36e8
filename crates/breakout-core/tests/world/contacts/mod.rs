//! What a game may say about contacts: hooks, rules, the events that it asks for, and filters.

mod events;
mod filters;
mod hook;
mod rules;
