"""Everything live: the boards, their controls, the lab and the classroom. No rule is written here."""
