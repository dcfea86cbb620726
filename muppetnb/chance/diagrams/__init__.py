"""What trees, two-way tables and Venn diagrams hold, as plain data. `charts` draws them.

Each diagram has `slots`: the places where a number stands, by id, each with its right value. `blanks` are
the ids that are left for a pupil to fill in, and `description` gives none of those away.
"""
