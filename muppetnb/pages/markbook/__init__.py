"""The panels in which a teacher sees a class. The tally, the markbook and the live page are made of them."""
