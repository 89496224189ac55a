"""Where rows come from: gates, examples, files and links."""
