% A table as Prolog facts. With library(version_space) loaded:
%
%   ?- attributes(_As), examples(_Es), version_space(_As, _Es, U, L).

:- encoding(utf8).
:- dynamic positive/1, row/3.

attribute(place, nominal).
attribute(meal, nominal).
attribute(day, nominal).
attribute(cost, nominal).

target(reaction, [yes, no]).
positive(yes).

% row(Number, Values, Label)
row(1, ['Almada', breakfast, 'Friday', cheap], yes).
row(2, ['Demarco', lunch, 'Friday', expensive], no).
row(3, ['Almada', lunch, 'Saturday', cheap], yes).
row(4, ['Sedes', breakfast, 'Sunday', cheap], no).
row(5, ['Almada', breakfast, 'Sunday', expensive], no).

attributes(Attributes) :-
    findall(Name:Kind, attribute(Name, Kind), Attributes).

examples(Examples) :-
    positive(Label),
    examples(Label, Examples).

examples(Positive, Examples) :-
    findall(Example,
            ( row(_, Values, Label),
              ( Label == Positive -> Example = +Values ; Example = -Values )
            ),
            Examples).
