"""Campaigns: a party carried through a series of battles, with a camp between each and the next."""
