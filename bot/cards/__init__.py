"""Results as messages: text, embeds, buttons and charts."""
