"""The options of each subcommand. A subcommand imports its libraries only when it runs, so `--help` is instant."""
