"""Web Push: who has asked to be told of what, and the jobs that tell them."""
