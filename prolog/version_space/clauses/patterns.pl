:- module(vs_clause_patterns,
          [ first_patterns/4,           % +Search, +Aim, +Without, -Patterns
            bind_variables/5,           % +Variables, +Search, +Aim, +Patterns0, -Patterns
            bitsets/3                   % +Arguments, -Variables, -Slots
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(laws, [fan_out/4, symmetric/2]).
:- use_module(search).

:- set_prolog_flag(optimise, true).

/** <module> The literals that the modes allow, as variables come in

A pattern is kept as p(Rank, Pattern, Links, Used). Used is the bitset of its
variables, and Links that of those which the head does not give. Rank is:

  | 0 | a test: no slot is open |
  | 1 | it leads on from a link, to few values |
  | 2 | it leads on from the head alone |
  | 3 | it leads on from a link, to many values |
  | 4 | it waits for an input |
*/

%!  first_patterns(+Search, +Aim, +Without, -Patterns) is det.
%
%   Patterns are those over the inputs of the head, but for the relations in Without.

first_patterns(Search, Aim, Without, Patterns) :-
    bias{relations:Relations, inputs:Inputs} :< Search,
    findall(Pattern,
            (   compound(Relations),
                arg(Number, Relations, relation(_, Slots, _, _, _)),
                \+ memberchk(Number, Without),
                findall(0, member(_, Slots), Open),
                ranked(Search, l(Number, Open), Pattern)
            ),
            Blank),
    bind_variables(Inputs, Search, Aim, Blank, All),
    exclude(wants_another_single(Search), All, Patterns).

wants_another_single(Search, p(_, l(Number, Arguments), _, _)) :-
    get_dict(single, Search, Single),
    relation(Search, Number, relation(_, _, Types, _, _)),
    nth0(Place, Arguments, 0),
    nth0(Place, Types, Type),
    memberchk(Type, Single).

%!  bind_variables(+Variables:pairs, +Search, +Aim, +Patterns0, -Patterns) is det.
%
%   Patterns adds every way to put Variables, each Number-Type, in open slots.

bind_variables([], _, _, Patterns, Patterns).
bind_variables([Variable|Variables], Search, Aim, Patterns0, Patterns) :-
    get_dict(memo, Search, Memo),
    bind_each(Patterns0, Memo, Search, Aim, Variable, Patterns1),
    bind_variables(Variables, Search, Aim, Patterns1, Patterns).

bind_each([], _, _, _, _, []).
bind_each([Pattern|Patterns0], Memo, Search, Aim, Variable, [Pattern|Patterns]) :-
    Pattern = p(Rank, Literal, _, _),
    Key = bind(Aim, Variable, Literal),
    (   Rank == 0
    ->  New = []
    ;   trie_lookup(Memo, Key, New)
    ->  true
    ;   findall(Bound, bound(Search, Aim, Variable, Literal, Bound), New),
        trie_insert(Memo, Key, New)
    ),
    append(New, Rest, Patterns),
    bind_each(Patterns0, Memo, Search, Aim, Variable, Rest).

bound(Search, Aim, Variable, l(Number, Arguments0), Pattern) :-
    relation(Search, Number, relation(_, _, Types, _, _)),
    put(Arguments0, Types, Variable, Arguments),
    Arguments \== Arguments0,
    \+ ( Aim == shortest, Arguments = [0, _], symmetric(Search, Number) ),
    ranked(Search, l(Number, Arguments), Pattern).

put([], [], _, []).
put([Argument0|Arguments0], [Type|Types], Variable, [Argument|Arguments]) :-
    (   Argument0 == 0,
        Variable = Argument-Type
    ;   Argument = Argument0
    ),
    put(Arguments0, Types, Variable, Arguments).

ranked(Search, Literal, p(Rank, Literal, Links, Used)) :-
    Literal = l(Number, Arguments),
    relation(Search, Number, relation(_, _, _, Inputs, _)),
    get_dict(given, Search, Given),
    bitsets(Arguments, Used, Bound),
    Links is Used /\ (-1 - Given),
    (   \+ memberchk(0, Arguments)
    ->  Rank = 0
    ;   \+ ( member(Needed, Inputs), Needed /\ (-1 - Bound) =:= 0 )
    ->  Rank = 4
    ;   Links =:= 0
    ->  Rank = 2
    ;   fan_out(Search, Number, Bound, FanOut),
        FanOut =< 8
    ->  Rank = 1
    ;   Rank = 3
    ).

%!  bitsets(+Arguments, -Variables, -Slots) is det.
%
%   The variables that are among Arguments, and the slots that they fill.

bitsets([], 0, 0).
bitsets([Argument|Arguments], Used, Bound) :-
    bitsets(Arguments, Used0, Bound0),
    Used is Used0 \/ (sign(Argument) << Argument),
    Bound is (Bound0 << 1) \/ sign(Argument).
