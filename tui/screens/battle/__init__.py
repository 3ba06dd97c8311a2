"""The battle tab: choosing a battle, and fighting it on the map."""
