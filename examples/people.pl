% A taxonomy with several roots, on which Find-S can go wrong: Alex is a
% scientist too.
%
% ?- find_s([+beto, -alex, +juan], Hypothesis).
% Hypothesis = scientist ; Hypothesis = hacker.
%
% ?- version_space([+beto, -alex, +juan], U, L).
% U = [hacker], L = [hacker].

:- multifile dgeneralizes/2.
:- dynamic dgeneralizes/2.

dgeneralizes(beto, hacker).
dgeneralizes(beto, scientist).
dgeneralizes(juan, hacker).
dgeneralizes(juan, scientist).
dgeneralizes(alex, scientist).
dgeneralizes(alex, footballer).
