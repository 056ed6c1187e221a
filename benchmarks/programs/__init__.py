"""What runs in processes of its own: the mock model, the floor, and the peers' applications."""
