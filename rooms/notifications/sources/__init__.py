"""What there is to tell: who is to hear of it, in which words, and whether it is still true."""
