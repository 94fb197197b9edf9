"""The properties that are searched for, each as a task with its goal."""
