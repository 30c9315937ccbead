"""What the `course` command does."""
