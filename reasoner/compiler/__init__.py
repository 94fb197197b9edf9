"""From an edition to a stratified program in the core form, by the passes that `pipeline` lists."""
