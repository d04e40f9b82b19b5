"""Peñas: a lasting home for a group of friends. docs/organising/clubs.md describes them."""
