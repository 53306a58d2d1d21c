% A taxonomy that is a tree.
%
% ?- version_space([+red, -violet, +blue], U, L).
% U = [mono], L = [mono].

:- multifile dgeneralizes/2.
:- dynamic dgeneralizes/2.

dgeneralizes(red, mono).
dgeneralizes(blue, mono).
dgeneralizes(green, mono).
dgeneralizes(orange, poly).
dgeneralizes(violet, poly).
dgeneralizes(mono, any_colour).
dgeneralizes(poly, any_colour).
