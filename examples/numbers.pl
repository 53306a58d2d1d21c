% Sets of whole numbers. dgeneralizes(Specific, General): the first directly
% generalises to the second. A node may have several parents.
%
% ?- version_space([+set_2_36_214, +primes, -odds], U, L).
% U = [positive_integers], L = [integers_above_1].

:- multifile dgeneralizes/2.
:- dynamic dgeneralizes/2.

dgeneralizes(set_2_36_214, evens).
dgeneralizes(set_2_36_214, integers_above_1).
dgeneralizes(number_150, evens).
dgeneralizes(number_150, integers_below_200).
dgeneralizes(number_150, integers_above_1).
dgeneralizes(odd_primes, primes).
dgeneralizes(odd_primes, odds).
dgeneralizes(primes, integers_above_1).
dgeneralizes(integers_above_1, positive_integers).
dgeneralizes(positive_integers, integers).
dgeneralizes(evens, integers).
dgeneralizes(odds, integers).
dgeneralizes(integers_below_200, integers).
