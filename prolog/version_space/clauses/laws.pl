:- module(vs_clause_laws,
          [ law/5,                      % +Search, +Aim, +Literal, +Pattern, -Law
            needless/3,                 % +Search, +World, -Relations
            symmetric/2,                % +Search, +Relation
            fan_out/4                   % +Search, +Relation, +Bound, -FanOut
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(search).

:- set_prolog_flag(optimise, true).

/** <module> What the background's facts say about literals

Nothing is assumed of a relation that rules define.
*/

%!  law(+Search, +Aim, +Literal, +Pattern, -Law) is det.
%
%   Law is the first of these to hold:
%
%     - excludes
%       The two are never true together.
%     - merges
%       Together they make two variables equal, so a clause with both has an
%       equal with fewer variables. Only the aim `shortest` may use that one.
%     - implies
%       Pattern has a solution wherever Literal has.
%     - none

law(Search, Aim, Literal, Pattern, Law) :-
    get_dict(memo, Search, Memo),
    Key = law(Aim, Literal, Pattern),
    (   trie_lookup(Memo, Key, Law)
    ->  true
    ;   Literal = l(First, Arguments1),
        Pattern = l(Second, Arguments2),
        get_dict(max_vars, Search, Most),
        functor(Variables, v, Most),
        slots(Arguments1, Search, Variables, Slots1),
        slots(Arguments2, Search, Variables, Slots2),
        % Most pairs differ from an earlier one only in the numbers of their variables.
        memo(Search, shape(Aim, First, Slots1, Second, Slots2), Law,
             find_law(Search, Aim, First, Slots1, Second, Slots2, Law)),
        trie_insert(Memo, Key, Law)
    ).

slots([], _, _, []).
slots([Argument|Arguments], Search, Variables, [Role-Variable|Slots]) :-
    (   Argument == 0
    ->  Role = open
    ;   arg(Argument, Variables, Variable),
        (   get_dict(arity, Search, Arity),
            Argument =< Arity
        ->  Role = head
        ;   Role = body
        )
    ),
    slots(Arguments, Search, Variables, Slots).

find_law(Search, Aim, First, Slots1, Second, Slots2, Law) :-
    described(Search, First, Slots1, Goal1, Typed1, Source1),
    described(Search, Second, Slots2, Goal2, Typed2, Source2),
    (   Source1-Source2 \== facts-facts
    ->  (   within(Typed2, Typed1),
            subsumes_term(Goal2, Goal1)
        ->  Law = implies
        ;   Law = none
        )
    ;   \+ ( Goal1, Goal2 )
    ->  Law = excludes
    ;   Aim == shortest,
        append(Typed1, Typed2, Typed),
        mergeable(Search, Typed, One, Other),
        \+ ( Goal1, Goal2, One \== Other )
    ->  Law = merges
    ;   within(Typed2, Typed1),
        \+ ( Goal1, \+ Goal2 )
    ->  Law = implies
    ;   Law = none
    ).

described(Search, Number, Slots, Module:Goal, Typed, Source) :-
    get_dict(module, Search, Module),
    relation(Search, Number, Relation),
    copy_term(Relation, relation(Goal, Variables, Types, _, Source)),
    maplist(typed, Slots, Types, Typed),
    maplist(typed_variable, Typed, Types, Variables).

typed(Role-Variable, Type, slot(Role, Type, Variable)).

typed_variable(slot(_, Type, Variable), Type, Variable).

within(Typed, Others) :-
    \+ ( member(slot(Role, _, Variable), Typed),
         Role \== open,
         \+ ( member(slot(_, _, Other), Others), Other == Variable )
       ).

% The head's variables cannot be merged, and an open slot may yet take one of its outputs.
mergeable(Search, Typed, One, Other) :-
    append(_, [slot(Role1, Type, One)|Later], Typed),
    member(slot(Role2, Type, Other), Later),
    One \== Other,
    (   ( Role1 == body ; Role2 == body )
    ->  true
    ;   Role1 \== Role2,
        get_dict(outputs, Search, [])
    ).

%!  needless(+Search, +World, -Relations:ordset) is det.
%
%   Relations hold of all the values of their types, those of World's examples too, and
%   no other needs them for an input. So a body covers the same without them.

needless(Search, world(Number, _, Examples, _, _), Relations) :-
    memo(Search, total, Total, findall(Relation, total(Search, Relation), Total)),
    memo(Search, needless(Number), Relations,
         exclude(meets_a_stranger(Search, Examples), Total, Relations)).

total(Search, Number) :-
    bias{relations:Relations, outputs:[], module:Module} :< Search,
    forall(arg(_, Relations, Relation), undirected(Relation)),
    arg(Number, Relations, relation(Goal, Slots, Types, _, _)),
    Slots = [_, _|_],                   % one that brings no variable costs little
    findall(Slots, Module:Goal, Tuples),
    sort(Tuples, Distinct),
    length(Distinct, Count),
    foldl(times_values(Search), Types, 1, Count).

undirected(relation(_, Slots, _, Inputs, facts)) :-
    forall(nth0(Place, Slots, _), ( Bit is 1 << Place, memberchk(Bit, Inputs) )).

times_values(Search, Type, Product0, Product) :-
    memo(Search, values(Type), Count,
         (   findall(Value, type_value(Search, Type, Value), All),
             sort(All, Values),
             length(Values, Count)
         )),
    Product is Product0 * Count.

type_value(Search, Type, Value) :-
    bias{relations:Relations, module:Module} :< Search,
    arg(_, Relations, relation(Goal, Slots, Types, _, _)),
    nth0(Place, Types, Type),
    nth0(Place, Slots, Value),
    Module:Goal.

meets_a_stranger(Search, Examples, Number) :-
    relation(Search, Number, relation(_, _, Types, _, _)),
    get_dict(inputs, Search, Inputs),
    member(Place-Type, Inputs),
    memberchk(Type, Types),
    arg(_, Examples, Example),
    arg(Place, Example, Value),
    \+ type_value(Search, Type, Value).

%!  symmetric(+Search, +Relation) is semidet.
%
%   The two slots of Relation can be swapped, in its facts and in its modes.

symmetric(Search, Number) :-
    relation(Search, Number, relation(_, _, [Type, Type], Inputs, facts)),
    memberchk(Inputs, [[0], [1, 2], [3]]),
    get_dict(module, Search, Module),
    literal_goal(Search, l(Number, [1, 2]), v(One, Other), Forth),
    literal_goal(Search, l(Number, [2, 1]), v(One, Other), Back),
    memo(Search, symmetric(Number), Truth,
         (   \+ ( Module:Forth, \+ Module:Back )
         ->  Truth = true
         ;   Truth = false
         )),
    Truth == true.

%!  fan_out(+Search, +Relation, +Bound, -FanOut) is det.
%
%   FanOut is the mean number of solutions, where there are any, given the
%   slots in the bitset Bound. It is a guess of 1 for rules.

fan_out(Search, Number, Bound, FanOut) :-
    memo(Search, fan_out(Number, Bound), FanOut, mean_solutions(Search, Number, Bound, FanOut)).

mean_solutions(Search, Number, Bound, FanOut) :-
    relation(Search, Number, Relation),
    (   copy_term(Relation, relation(Goal, Slots, _, _, facts))
    ->  get_dict(module, Search, Module),
        given(Slots, Bound, Key),
        findall(Key, Module:Goal, Keys),
        sort(Keys, Distinct),
        length(Keys, Facts),
        length(Distinct, Count),
        FanOut is Facts / max(1, Count)
    ;   FanOut = 1
    ).

given([], _, []).
given([Slot|Slots], Bound, Key) :-
    ( Bound /\ 1 =:= 1 -> Key = [Slot|Rest] ; Key = Rest ),
    Later is Bound >> 1,
    given(Slots, Later, Rest).
