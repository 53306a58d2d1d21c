"""What to try when no single conjunction fits: repairs, rules, trees and baselines."""
