"""Tag and Tally's standards of living, which every sheet shows."""

# Description, housing and transport, by Wealth level.
STANDARDS = (
    ("In debt, student or child", "None, at home or in dorms", "Bus pass or bike"),
    ("Barely making ends meet", "Shared rented apartment", "Bike or junker"),
    ("Getting by", "Small studio apartment", "Used economy car"),
    ("Comfortable", "Decent apartment or small home", "Reliable car"),
    ("Well-off", "Large home or upscale condo", "Luxury car"),
    ("Wealthy", "Mansion or multiple properties", "High-end sports car"),
    ("Stupid rich", "Many houses and estates", "Private airplane"),
)
