"""The list of lessons, and the coaching in one."""
