:- module(vs_order,
          [ below_some/4,               % +Language, +Hypotheses, +Bounds, -Below
            above_some/4,               % +Language, +Hypotheses, +Bounds, -Above
            add_maximal/4,              % +Language, +New, +G0, -G
            add_minimal/4               % +Language, +New, +S0, -S
          ]).
:- use_module(language, [more_general/3]).
:- use_module(tables, [numbered/3]).
:- autoload(library(apply), [exclude/3, include/3]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [pairs_keys/2]).

/** <module> Comparing sets of hypotheses

Hypotheses are numbered, as Hypothesis-Number, since they may hold variables.
A language can spare the comparison of each with each: it then defines
index(+Data, +Upper, +Lower, -Index), for two lists, and indexed_above(+Index, +Hypothesis,
-Number), for each member of Upper that is at or above one of Lower.
*/

%!  below_some(+Language, +Hypotheses, +Bounds, -Below) is det.
%
%   Below are those of Hypotheses that are at or below one of Bounds.

below_some(_, [], _, []) :-
    !.
below_some(Language, Hypotheses, Bounds, Below) :-
    index(Language, Bounds, Hypotheses, _, Index),
    include(has_above(Index), Hypotheses, Below).

has_above(Index, Hypothesis) :-
    \+ \+ above(Index, Hypothesis, _).

%!  above_some(+Language, +Hypotheses, +Bounds, -Above) is det.
%
%   Above are those of Hypotheses that are at or above one of Bounds.

above_some(Language, Hypotheses, [Bound], Above) :-
    !,
    include(is_above(Language, Bound), Hypotheses, Above).
above_some(Language, Hypotheses, Bounds, Above) :-
    index(Language, Hypotheses, Bounds, Numbered, Index),
    marks(Number, ( member(Bound, Bounds), above(Index, Bound, Number) ), Numbered, Marks),
    include(marked(Marks), Numbered, Pairs),
    pairs_keys(Pairs, Above).

is_above(Language, Specific, General) :-
    more_general(Language, General, Specific).

%!  add_maximal(+Language, +New, +G0, -G) is det.
%!  add_minimal(+Language, +New, +S0, -S) is det.
%
%   The boundary gains those of New that are below (for S, above) no other
%   member of either list. Of equals, the first stays.

add_maximal(Language, New, G0, G) :-
    add(maximal, Language, New, G0, G).

add_minimal(Language, New, S0, S) :-
    add(minimal, Language, New, S0, S).

add(_, _, [], Boundary, Boundary) :-
    !.
add(Extreme, Language, New, Old, Boundary) :-
    append(Old, New, All),
    ( Extreme == maximal -> Lower = New ; Lower = All ),
    index(Language, All, Lower, Numbered, Index),
    length(Old, Count),
    Table =.. [hypotheses|All],
    marks(Loser, loser(Extreme, Language-Table, Index, Count, Loser), Numbered, Marks),
    exclude(marked(Marks), Numbered, Pairs),
    pairs_keys(Pairs, Boundary).

% The first Count are old members, which nothing new can beat.
loser(maximal, Hypotheses, Index, Count, Lower) :-
    Hypotheses = _-Table,
    arg(Lower, Table, Hypothesis),
    Lower > Count,
    once(( above(Index, Hypothesis, Upper), beats(Hypotheses, Upper, Lower, Lower-Upper) )).
loser(minimal, Hypotheses, Index, Count, Upper) :-
    Hypotheses = _-Table,
    arg(Lower, Table, Hypothesis),
    above(Index, Hypothesis, Upper),
    Upper > Count,
    beats(Hypotheses, Lower, Upper, Lower-Upper).

beats(Language-Table, Winner, Loser, Lower-Upper) :-
    (   Winner < Loser
    ->  true
    ;   Winner > Loser,
        arg(Lower, Table, Specific),
        arg(Upper, Table, General),
        \+ more_general(Language, Specific, General)
    ).

:- meta_predicate marks(?, 0, +, -).

marks(Number, Goal, Numbered, Marks) :-
    length([_|Numbered], Size),
    functor(Marks, marks, Size),
    forall(Goal, nb_setarg(Number, Marks, true)).

marked(Marks, _-Number) :-
    arg(Number, Marks, Mark),
    Mark == true.

% For a few hypotheses, an index is not worth making.
index(Module:Data, Upper, Lower, Numbered, index(Module:Data, Numbered, Own)) :-
    numbered(Upper, 1, Numbered),
    (   Upper = [_, _, _|_],
        Lower = [_, _, _|_],
        current_predicate(Module:index/4),
        \+ ( member(List, [Upper, Lower]), member(Hypothesis, List), Hypothesis == none() )
    ->  Module:index(Data, Upper, Lower, Own)
    ;   Own = none
    ).

% Number is that of a hypothesis in the index that is at or above Hypothesis.
above(index(Module:Data, Numbered, Own), Hypothesis, Number) :-
    (   Own == none
    ->  member(General-Number, Numbered),
        more_general(Module:Data, General, Hypothesis)
    ;   Module:indexed_above(Own, Hypothesis, Number)
    ).
