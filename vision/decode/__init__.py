"""From evidence to boards and questions. Nothing here sees a pixel."""
