:- module(vs_clause_skeletons,
          [ root/4,                     % +Search, +Aim, +World, -Path
            child/4,                    % +Search, +Aim, +Path, -Child
            tests/5,                    % +Search, +Aim, +Path, +Inherited, -Tests
            test_counts/5,              % +Search, +Aim, +Path, -Inherited, -Count
            meet/3,                     % +Needs0, +Test, -Needs
            literals/3,                 % +Path, +Tests, -Literals
            ordered/4                   % +Path, +Size, +Tests, -Calls
          ]).
:- use_module(library(apply), [foldl/4, partition/4]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(library(ordsets), [ord_subset/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(laws, [law/5, needless/3]).
:- use_module(patterns).
:- use_module(search).

:- set_prolog_flag(optimise, true).

/** <module> The tree of skeletons

In a body, a *step* is a literal that brings in variables, and a *test* is any
other. A *skeleton* is a sequence of steps. Which literals are the steps is made
canonical by always taking the least pattern that can be called (patterns.pl):
a child forgets the patterns that come before its step.

The tree serves many samples of examples. It grows as it is visited, and a
*path* lists a node and its ancestors:

    node(Step, Size, Needs, Shape, Patterns, Children, Table)

  - Step is step(Literal, Known, Pattern, New), where Known counts the variables
    before it, and New has a Number-Type for each that it brings. Or it is
    root(Without), with the relations that the tree leaves out.
  - Needs is what further literals must do: `met`, or needs(Idle, Trees). They
    must use a variable of each bitset in Idle, or a step would be redundant,
    and must link the bitsets in Trees into one.
  - Shape is shape(Known, Outputs, Leaves, Trees). Outputs are those of the head
    that no step has given yet.
  - The last three are `none` until they are wanted. Table belongs to tables.pl.

The *aim* says which bodies may be left out: for `every`, those that are never
true; for `minimal`, also those with a redundant literal; for `shortest`, also
those for which another is as good.
*/

%!  root(+Search, +Aim, +World, -Path) is det.

root(Search, Aim, World, [Root]) :-
    aim_place(Aim, Place),
    bias{trees:Trees, arity:Arity, outputs:Outputs} :< Search,
    ( Aim == every -> Needless = [] ; needless(Search, World, Needless) ),
    (   arg(Place, Trees, node(root(Without), _, _, _, _, _, _)),
        ord_subset(Without, Needless)
    ->  true
    ;   first_patterns(Search, Aim, Needless, Patterns),
        sorted(Patterns, 0, Sorted),
        Shape = shape(Arity, Outputs, [], []),
        nb_setarg(Place, Trees, node(root(Needless), 0, met, Shape, Sorted, none, none))
    ),
    arg(Place, Trees, Root).

aim_place(shortest, 1).
aim_place(minimal,  2).
aim_place(every,    3).

%!  child(+Search, +Aim, +Path, -Child) is nondet.

child(Search, Aim, Path, Child) :-
    Path = [Node|_],
    (   arg(6, Node, none)
    ->  patterns(Search, Aim, Path, patterns(Open, _)),
        findall(New, new_child(Search, Aim, Path, Open, New), Children0),
        remember(Search, 6, Node, Children0, Children)
    ;   arg(6, Node, Children)
    ),
    member(Child0, Children),
    (   arg(5, Child0, none),
        \+ room(Search, skeletons, 0)
    ->  duplicate_term(Child0, Child)   % all that it learns is then dropped after the visit
    ;   Child = Child0
    ).

remember(Search, Place, Node, Value0, Value) :-
    term_size(Value0, Cells),
    Bytes is 8 * Cells,
    ignore(room(Search, skeletons, Bytes)),
    nb_setarg(Place, Node, Value0),
    arg(Place, Node, Value).

new_child(Search, Aim, Path, Open, node(Step, Size, Needs, Shape, none, none, none)) :-
    Path = [node(_, Size0, _, shape(Known0, Outputs0, Leaves0, Trees0), _, _, _)|_],
    (   ( Trees0 == [] ; member(p(Later, _, Waiting, _), Open), Later > 2, Waiting =\= 0 )
    ->  NewTree = allowed
    ;   NewTree = barred                % nothing would be left to link it by
    ),
    member(Pattern, Open),
    Pattern = p(Rank, l(Number, Arguments0), Links, _),
    Rank < 4,
    Rank-NewTree \== 2-barred,
    relation(Search, Number, relation(_, _, Types, _, _)),
    assign(Arguments0, Types, Arguments, fill(Known0, Outputs0, []), fill(Known, Outputs, New)),
    get_dict(max_vars, Search, Most),
    Known =< Most,
    Literal = l(Number, Arguments),
    Step = step(Literal, Known0, Pattern, New),
    Size is Size0 + 1,
    foldl(add_bit, New, 0, Brought),
    Joined is Links \/ Brought,
    link(Trees0, Joined, Trees),
    still_leaves(Leaves0, Search, Aim, Literal, Links, Leaves1),
    (   Aim \== every,
        findall(-, member(0, Arguments0), Slots),
        length(Slots, Count),
        Count =:= Known - Known0
    ->  leaf(Search, Aim, Path, Pattern, Brought, Leaf),
        Leaves = [Leaf|Leaves1]
    ;   Leaves = Leaves1
    ),
    findall(Bits, member(idle(Bits), Leaves), Idle),
    needs(Idle, Trees, Needs),
    Shape = shape(Known, Outputs, Leaves, Trees).

% An open slot takes a new variable, one that this literal has brought, or an output of the head.
assign([], [], [], Fill, Fill).
assign([Argument0|Arguments0], [Type|Types], [Argument|Arguments], Fill0, Fill) :-
    Fill0 = fill(Known, Outputs0, New),
    (   Argument0 > 0
    ->  Argument = Argument0,
        Fill1 = Fill0
    ;   select(Argument-Type, Outputs0, Outputs),
        Fill1 = fill(Known, Outputs, [Argument-Type|New])
    ;   Argument is Known + 1,
        Fill1 = fill(Argument, Outputs0, [Argument-Type|New])
    ;   member(Argument-Type, New),
        Fill1 = Fill0
    ),
    assign(Arguments0, Types, Arguments, Fill1, Fill).

add_bit(Number-_, Bits0, Bits) :-
    Bits is Bits0 \/ (1 << Number).

% A leaf is a step whose variables nothing uses. It is idle if another step implies it.
leaf(Search, Aim, Path, p(_, Pattern, _, _), Brought, Leaf) :-
    (   member(node(step(Other, _, _, _), _, _, _, _, _, _), Path),
        implies(Search, Aim, Other, Pattern)
    ->  Leaf = idle(Brought)
    ;   Leaf = leaf(Brought, Pattern)
    ).

still_leaves([], _, _, _, _, []).
still_leaves([Leaf|Leaves0], Search, Aim, Literal, Links, Leaves) :-
    arg(1, Leaf, Brought),
    (   Brought /\ Links =\= 0
    ->  Leaves = Rest
    ;   Leaf = leaf(_, Pattern),
        implies(Search, Aim, Literal, Pattern)
    ->  Leaves = [idle(Brought)|Rest]
    ;   Leaves = [Leaf|Rest]
    ),
    still_leaves(Leaves0, Search, Aim, Literal, Links, Rest).

implies(Search, Aim, Literal, Pattern) :-
    Literal = l(_, Arguments),
    Pattern = l(_, Wanted),
    bitsets(Arguments, Used, _),
    bitsets(Wanted, Needed, _),
    Needed /\ (-1 - Used) =:= 0,
    Needed =\= 0,
    law(Search, Aim, Literal, Pattern, Law),
    Law == implies.

link([], Bits, [Bits]).
link([Tree|Trees0], Bits0, Trees) :-
    (   Tree /\ Bits0 =:= 0
    ->  Trees = [Tree|Rest],
        link(Trees0, Bits0, Rest)
    ;   Bits is Bits0 \/ Tree,
        link(Trees0, Bits, Trees)
    ).

needs(Idle, Trees, Needs) :-
    (   Idle == [],
        Trees = [_]
    ->  Needs = met
    ;   Needs = needs(Idle, Trees)
    ).

%!  meet(+Needs0, +Test, -Needs) is det.
%
%   Needs is what is left after Test. Either may also be uses(Variables, Others), for
%   a bitset of the head's variables that must all be used.

meet(met, _, met).
meet(uses(Unused0, Others0), Test, Needs) :-
    meet(Others0, Test, Others),
    arg(4, Test, Used),
    Unused is Unused0 /\ (-1 - Used),
    ( Unused =:= 0 -> Needs = Others ; Needs = uses(Unused, Others) ).
meet(needs(Idle0, Trees0), t(_, _, Links, _), Needs) :-
    untouched(Idle0, Links, Idle),
    link(Trees0, Links, Trees),
    needs(Idle, Trees, Needs).

untouched([], _, []).
untouched([Bits|Idle0], Links, Idle) :-
    (   Bits /\ Links =:= 0
    ->  Idle = [Bits|Rest]
    ;   Idle = Rest
    ),
    untouched(Idle0, Links, Rest).

%!  tests(+Search, +Aim, +Path, +Inherited, -Tests) is det.
%
%   Tests has a t(Index, Literal, Links, Used) for each test that the last step allows,
%   and then those of Inherited, some of the parent's, that agree with that step. Only the
%   root has the tests of the head alone.

tests(Search, Aim, Path, Inherited, Tests) :-
    patterns(Search, Aim, Path, patterns(_, tests(Own, _, _))),
    (   Inherited == []
    ->  Tests = Own
    ;   steps(Path, [Last|_]),
        lawful_tests(Inherited, Last, Search, Aim, Kept),
        append(Own, Kept, Tests)
    ).

%!  test_counts(+Search, +Aim, +Path, -Inherited, -Count) is det.
%
%   A test's index is at most Count. Up to Inherited, it is that of the test in the parent.

test_counts(Search, Aim, Path, Inherited, Count) :-
    patterns(Search, Aim, Path, patterns(_, tests(_, Inherited, Count))).

patterns(Search, Aim, [Node|Above], Patterns) :-
    (   arg(5, Node, none)
    ->  Node = node(step(_, _, Chosen, New), _, _, shape(Known, Outputs, _, _), _, _, _),
        patterns(Search, Aim, Above, patterns(Open0, tests(_, _, Count0))),
        from(Open0, Chosen, Open1),
        bind_variables(New, Search, Aim, Open1, All),
        (   Outputs == [],
            get_dict(max_vars, Search, Known)
        ->  Highest = 0
        ;   Highest = 4
        ),
        foldl(add_bit, New, 0, Brought),
        steps([Node|Above], Steps),
        lawful(All, Highest, Brought, Steps, Search, Aim, Kept),
        ( Above = [_] -> Inherited = 0 ; Inherited = Count0 ),
        sorted(Kept, Inherited, Patterns0),
        remember(Search, 5, Node, Patterns0, Patterns)
    ;   arg(5, Node, Patterns)
    ).

from([Pattern|Patterns], Chosen, Rest) :-
    (   Pattern == Chosen
    ->  Rest = [Pattern|Patterns]
    ;   from(Patterns, Chosen, Rest)
    ).

steps([node(Step, _, _, _, _, _, _)|Above], Steps) :-
    (   Step = step(Literal, _, _, _)
    ->  Literal = l(_, Arguments),
        bitsets(Arguments, Used, _),
        Steps = [Literal-Used|Rest],
        steps(Above, Rest)
    ;   Steps = []
    ).

% An old pattern has already been held against every step but the last.
lawful([], _, _, _, _, _, []).
lawful([Pattern|Patterns], Highest, Brought, Steps, Search, Aim, Kept) :-
    Pattern = p(Rank, Literal, _, Used),
    (   Rank =< Highest,
        (   Used /\ Brought =:= 0
        ->  Steps = [Last|_],
            agrees([Last], Rank, Literal, Used, Search, Aim)
        ;   agrees(Steps, Rank, Literal, Used, Search, Aim)
        )
    ->  Kept = [Pattern|Rest]
    ;   Kept = Rest
    ),
    lawful(Patterns, Highest, Brought, Steps, Search, Aim, Rest).

lawful_tests([], _, _, _, []).
lawful_tests([Test|Tests], Last, Search, Aim, Kept) :-
    Test = t(_, Other, Links, _),
    (   agrees([Last], 0, Other, Links, Search, Aim)
    ->  Kept = [Test|Rest]
    ;   Kept = Rest
    ),
    lawful_tests(Tests, Last, Search, Aim, Rest).

agrees([], _, _, _, _, _).
agrees([Step-InStep|Steps], Rank, Literal, Used, Search, Aim) :-
    (   InStep /\ Used =:= 0
    ->  true
    ;   Step \== Literal,
        law(Search, Aim, Step, Literal, Law),
        (   Law == none
        ->  true
        ;   Law == implies,
            ( Rank > 0 -> true ; Aim == every )
        )
    ),
    agrees(Steps, Rank, Literal, Used, Search, Aim).

sorted(Patterns, Inherited, patterns(Open, tests(Tests, Inherited, Count))) :-
    sort(Patterns, ByLiteral),
    sort(4, @=<, ByLiteral, ByVariables),       % so that clauses read from the head outwards
    sort(1, @=<, ByVariables, Sorted),
    numbered(Sorted, Inherited, Count, Tests, Open).

numbered(Patterns, Count0, Count, Tests, Open) :-
    (   Patterns = [p(0, Literal, Links, Used)|Rest]
    ->  Index is Count0 + 1,
        Tests = [t(Index, Literal, Links, Used)|Tests1],
        numbered(Rest, Index, Count, Tests1, Open)
    ;   Count = Count0,
        Tests = [],
        Open = Patterns
    ).

%!  literals(+Path, +Tests, -Literals) is det.
%
%   Literals are all the steps and Tests, in the order of ordered/4.

literals(Path, Tests, Literals) :-
    ordered(Path, 0, Tests, Calls),
    pairs_keys(Calls, Literals).

%!  ordered(+Path, +Size, +Tests, -Calls:pairs) is det.
%
%   Calls are Tests and the steps after the first Size, with each test as early
%   as it can be run. Each is Literal-Known, where Known is `all` for a test.

ordered(Path, Size, Tests, Calls) :-
    ordered(Path, Size, Tests, [], Calls).

ordered([Node|Above], Size, Tests, Later, Calls) :-
    (   Node = node(step(Literal, Known, _, New), Depth, _, _, _, _, _),
        Depth > Size
    ->  foldl(add_bit, New, 0, Brought),
        partition(uses(Brought), Tests, Here, Earlier),
        foldl(add_test, Here, Later, Rest),
        ordered(Above, Size, Earlier, [Literal-Known|Rest], Calls)
    ;   foldl(add_test, Tests, Later, Calls)
    ).

uses(Bits, t(_, _, Links, _)) :-
    Bits /\ Links =\= 0.

add_test(t(_, Literal, _, _), Calls, [Literal-all|Calls]).
