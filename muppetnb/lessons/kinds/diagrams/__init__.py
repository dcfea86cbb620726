"""Steps in which a pupil builds a diagram. An answer is a JSON object: what she put in each place, by id."""
