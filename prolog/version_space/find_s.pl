:- module(vs_find_s,
          [ find_s/2,                   % +Lesson, -Hypothesis
            dual_find_s/2               % +Lesson, -Hypothesis
          ]).
:- use_module(lattice).
:- autoload(library(nb_set), [empty_nb_set/1, add_nb_set/3]).

/** <module> Find-S and its dual

Each follows one hypothesis, looks at one kind of example, and so may be wrong
about the other kind. Lessons and hypotheses are as in lattice.pl.
*/

%!  find_s(+Lesson, -Hypothesis) is multi.
%
%   Hypothesis is each distinct result of generalising `bottom` minimally at
%   each positive that it misses.
%
%   ```
%   ?- find_s(lesson([flat(2), flat(2)], [+[0, 1], +[1, 1]]), Hypothesis).
%   Hypothesis = [top, 1].
%   ```

find_s(lesson(Attributes, Examples), Hypothesis) :-
    language(Attributes, Language),
    follow(generalise(Language), Examples, bottom, Hypothesis).

generalise(Language, +Values, Hypothesis0, Hypothesis) :-
    \+ covers(Language, +Values, Hypothesis0),
    generalisation(Language, Values, Hypothesis0, Hypothesis).

%!  dual_find_s(+Lesson, -Hypothesis) is multi.
%
%   Hypothesis is each distinct result of specialising the top minimally at
%   each negative that it covers. It is `bottom` only where nothing else
%   excludes a negative.

dual_find_s(lesson(Attributes, Examples), Hypothesis) :-
    language(Attributes, Language),
    top(Language, Top),
    follow(specialise(Language), Examples, Top, Hypothesis).

specialise(Language, -Values, Hypothesis0, Hypothesis) :-
    covers(Language, -Values, Hypothesis0),
    (   minimal_specialisation(Language, Values, Hypothesis0, Hypothesis)
    *-> true
    ;   Hypothesis = bottom
    ).

% Paths meet again, so Seen holds each hypothesis that has been followed from
% each row, and each result.
follow(Move, Examples, Start, Hypothesis) :-
    empty_nb_set(Seen),
    follow(Examples, 1, Move, Seen, Start, Hypothesis),
    add_nb_set(result-Hypothesis, Seen, true).

follow([], _, _, _, Hypothesis, Hypothesis).
follow([Example|Examples], Row, Move, Seen, Hypothesis0, Hypothesis) :-
    (   call(Move, Example, Hypothesis0, Hypothesis1)
    *-> add_nb_set(Row-Hypothesis1, Seen, true)
    ;   Hypothesis1 = Hypothesis0
    ),
    Next is Row + 1,
    follow(Examples, Next, Move, Seen, Hypothesis1, Hypothesis).
