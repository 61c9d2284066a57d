"""Running an arena: upgrades, backups, health, and what spans every other subject."""
