"""The Muppet Show Game. M1 to M12 are the rulings in docs/rules.md."""
