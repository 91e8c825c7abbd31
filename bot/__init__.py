"""The referee: commands, clocks, store, narration, web, config and command line."""
