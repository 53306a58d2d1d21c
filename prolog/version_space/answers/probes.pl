:- module(vs_probes,
          [ start/3,                    % +Problem, +Turn, -Values
            probe/4,                    % +Problem, +Turn, +Skip, -Values
            changed/4,                  % +Values0, +Place, +Value, -Values
            skipped/2                   % +Skip, +Values
          ]).
:- use_module('../attribute', [column/3, kind/2, known_values/2]).
:- use_module('../search/menus', [problem_menus/3, value_place/4]).
:- use_module('../search/problem').
:- use_module('../search/specific', [near_problem/2, some_covers/2]).
:- use_module(verdicts, [splits/2]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2, nth0/3, nth1/4]).
:- autoload(library(pairs), [pairs_values/2]).

/** <module> Questions that need no count: a positive, with one value changed */

%!  start(+Problem, +Turn, -Values) is det.
%
%   Values has each attribute's value in the first positive that has one. Where
%   none has, lists of values turn like an odometer that shows Turn.

start(Problem, Turn, Values) :-
    findall(Place, problem_attribute(Problem, Place, _, _), Places),
    foldl(start_value(Problem), Places, Values, Turn, _).

start_value(Problem, Place, Value, Turn0, Turn) :-
    problem_attribute(Problem, Place, Attribute, _),
    problem_rows(Problem, Positives, _),
    (   member(Row, Positives),
        arg(Place, Row, Value),
        Value \== (?)
    ->  Turn = Turn0
    ;   kind(Attribute, property(ends))
    ->  kind(Attribute, start(Value)),
        Turn = Turn0
    ;   kind(Attribute, values(Values)),
        length(Values, Count),
        Count > 0
    ->  divmod(Turn0, Count, Turn, Index),
        nth0(Index, Values, Value)
    ;   Value-Turn = (?)-Turn0
    ).

%!  probe(+Problem, +Turn, +Skip, -Values) is nondet.
%
%   Values splits the space and is not in Skip. First come those that settle lists
%   of values, then those that halve a gap between the bounds of S and G.

probe(Problem, Turn, Skip, Values) :-
    ( problem_property(Problem, endless, _) -> Shown = Turn ; Shown = 0 ),
    start(Problem, Shown, First),
    near_problem(Problem, Near),
    ( Start = First ; covered(Near, First, Start), Start \== First ),
    (   Values = Start,
        splits(Near, Values)
    ;   other_value(Near, Start, Values)
    ;   findall(Width-Probe, end(Problem, Near, Start, Width, Probe), Ends),
        in_turn(Ends, Turn, Probes),
        member(Values, Probes),
        splits(Near, Values)
    ),
    \+ skipped(Skip, Values).

% Start is First, with the first values that some hypothesis covers where no positive has one.
covered(Problem, First, Start) :-
    findall(Place,
            ( problem_attribute(Problem, Place, Attribute, []),
              \+ kind(Attribute, property(endless))
            ),
            Free),
    foldl(forgotten, Free, First, Open),
    foldl(covered_value(Problem, First), Free, Open, Start).

forgotten(Place, Values0, Values) :-
    changed(Values0, Place, ?, Values).

covered_value(Problem, First, Place, Values0, Values) :-
    problem_attribute(Problem, Place, Attribute, _),
    (   nth1(Place, First, Value)
    ;   kind(Attribute, values(All)),
        ( All = between(Low, High) -> between(Low, High, Value) ; member(Value, All) )
    ),
    changed(Values0, Place, Value, Values),
    some_covers(Problem, Values),
    !.

% Values that have the same places split the space alike.
other_value(Problem, Start, Values) :-
    problem_attribute(Problem, Place, Attribute, _),
    \+ kind(Attribute, property(ends)),
    problem_menus(Problem, Table, _),
    arg(Place, Table, Menus),
    kind(Attribute, values(All)),
    trie_new(Known),
    member(Value, All),
    maplist(value_place(Attribute, Value), Menus, Places),
    \+ trie_lookup(Known, Places, _),
    changed(Start, Place, Value, Values),
    ( splits(Problem, Values) -> true ; trie_insert(Known, Places, useless), fail ).

end(Problem, Near, Start, Width, Values) :-
    problem_rows(Problem, _, Rows),
    problem_attribute(Problem, Place, Attribute, Known),
    Known \== [],
    kind(Attribute, property(ends)),
    column(Rows, Place, Column),
    known_values(Column, Negatives),
    IsNegative = vs_probes:is_negative(Near, Start, Place),
    kind(Attribute, end(Known, Negatives, IsNegative, Width, Value)),
    changed(Start, Place, Value, Values).

:- public is_negative/4.

is_negative(Problem, Start, Place, Value) :-
    changed(Start, Place, Value, Values),
    \+ some_covers(Problem, Values).

% The widest first. An endless gap may never close, so those take turns, and
% only at every other question.
in_turn(Ends, Turn, Probes) :-
    partition(subsumes_term(endless-_), Ends, Endless, Bounded),
    sort(1, @>=, Bounded, Widest),
    length(Endless, Count),
    Skip is Turn // 2 mod max(1, Count),
    length(Later, Skip),
    append(Later, Sooner, Endless),
    append(Sooner, Later, Rotated),
    ( Turn mod 2 =:= 1 -> append(Rotated, Widest, All) ; append(Widest, Rotated, All) ),
    pairs_values(All, Probes).

%!  changed(+Values0, +Place, +Value, -Values) is det.

changed(Values0, Place, Value, Values) :-
    nth1(Place, Values0, _, Rest),
    nth1(Place, Values, Value, Rest).

%!  skipped(+Skip, +Values) is semidet.

skipped(Skip, Values) :-
    member(Other, Skip),
    maplist(same_value, Other, Values),
    !.

same_value(Value, Other) :-
    ( number(Value), number(Other) -> Value =:= Other ; Value == Other ).
