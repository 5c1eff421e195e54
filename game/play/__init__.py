"""What surrounds a battle: scenarios, records, drills, campaigns and simulation."""
