:- module(vs_clause_parts,
          [ part/4                      % +Hunt, +Role, +Size, -Part
          ]).
:- use_module(library(lists), [sum_list/2]).
:- use_module(choices).
:- use_module(pace, [tick/0]).
:- use_module(patterns, [bitsets/3]).
:- use_module(skeletons, [child/4, root/4, test_counts/5, tests/5]).
:- use_module(tables, [covered/3, known_table/3, path_table/4]).
:- use_module(world, [distinct_without/4]).

:- set_prolog_flag(optimise, true).

/** <module> The connected parts of bodies

A body falls into *parts* that share only variables which the head gives. It
covers the examples that all of its parts cover, so only parts need tables.

A *hunt* is hunt(Search, World, Aim, Want, Reach, Filter):

  - Want is want(Positives, Must, Least, Rivals). A body is wanted if it covers
    all of Must and at least Least of Positives, and none of Rivals covers all
    that it does. Rivals is rivals(Gaps, Holders, All): the positives that each
    rival misses, the bitset of rivals that covers each positive, and that of them all.
  - Reach is `all`, or listed(Flag), which leaves out the skeletons that have no
    table, and sets the argument of Flag to `true` if there was one.
  - Filter is `any`, or a closure that must accept the literals of every part of
    a part.
*/

%!  part(+Hunt, +Role, +Size, -Part) is nondet.
%
%   Part is part(Variables, Mask, Source): a wanted part of Size literals, which
%   brings so many Variables and covers Mask. With the Role `whole` it covers no
%   negative; with `piece` it may. call(Source, Literals) gives its literals.

part(Hunt, Role, Size, Part) :-
    Hunt = hunt(Search, World, Aim, _, _, _),
    root(Search, Aim, World, Path),
    (   Size =:= 1,
        tests(Search, Aim, Path, [], Tests),
        view(Hunt, Role, Path, 1, Tests, met, View),
        finish(View, 1, Tests, met, Part)
    ;   findall(Bit, ( Role == whole, needed(Hunt, Variable), Bit is 1 << Variable ), Bits),
        sum_list(Bits, Unused),
        descend(Hunt, Role, Path, [], Unused, Size, Part)
    ).

% No wanted body that lacks this variable of the head excludes every negative.
needed(hunt(Search, World, _, Want, _, _), Variable) :-
    get_dict(arity, Search, Arity),
    between(1, Arity, Variable),
    distinct_without(Search, World, Variable, Mask),
    \+ wanted(Want, Mask).

% A test that is of no use to a skeleton is of none to its descendants, so only Useful go on.
descend(Hunt, Role, Above, Useful, Unused0, Left0, Part) :-
    Hunt = hunt(Search, _, Aim, _, _, Filter),
    tick,
    Left is Left0 - 1,
    get_dict(reach, Search, Reach),
    child(Search, Aim, Above, Node),
    Node = node(step(l(_, Arguments), _, _, _), _, Own, _, _, _, _),
    attainable(Own, Left, Reach),
    bitsets(Arguments, Used, _),
    Unused is Unused0 /\ (-1 - Used),
    ( Unused =:= 0 -> Needs = Own ; Left > 0, Needs = uses(Unused, Own) ),
    Path = [Node|Above],
    passes(Filter, Path, []),
    promising(Hunt, Node),
    ( Left =:= 0 -> Offered = [] ; tests(Search, Aim, Path, Useful, Offered) ),
    (   view(Hunt, Role, Path, Left, Offered, Needs, View)
    ->  useful(View, Left, Offered, Tests)
    ;   View-Tests = none-Offered
    ),
    (   View \== none,
        finish(View, Left, Tests, Needs, Part)
    ;   Left > 0,
        promising(Hunt, Node),
        \+ excludes_all(Hunt, Node),
        descend(Hunt, Role, Path, Tests, Unused, Left, Part)
    ).

% No table is made just to ask these.
promising(hunt(_, World, _, Want, Reach, _), Node) :-
    (   known_table(World, Node, Table)
    ->  (   Table == unlisted
        ->  reaches_unlisted(Reach)
        ;   arg(1, Table, Alive),
            covered(Table, Alive, Mask),
            wanted(Want, Mask)
        )
    ;   true
    ).

excludes_all(hunt(_, World, Aim, _, _, _), Node) :-
    Aim \== every,
    known_table(World, Node, table(_, 0, _, _, _, _)).

reaches_unlisted(all).
reaches_unlisted(listed(Flag)) :-
    nb_setarg(1, Flag, true),
    fail.

finish(View, Left, Tests, Needs, part(Variables, Mask, Source)) :-
    View = view(hunt(Search, _, _, _, _, _), _, Path, _, _, _),
    Path = [node(_, _, _, shape(Known, _, _, _), _, _, _)|_],
    Source = vs_clause_skeletons:literals(Path, Chosen),
    chosen(View, Left, Tests, Needs, Chosen, Mask),
    get_dict(arity, Search, Arity),
    Variables is Known - Arity.

% Fails if the skeleton is out of reach, or would get a table that no choice of Tests could use.
view(Hunt, Role, Path, Left, Tests, Needs, view(Hunt, Role, Path, Base, Table, Listed)) :-
    Hunt = hunt(Search, World, Aim, _, Reach, _),
    get_dict(reach, Search, Links),
    feasible(Left, Tests, Needs, Links),
    Path = [Node|_],
    (   known_table(World, Node, _)
    ->  Start = Path
    ;   length(Tests, Count),
        (   Role == whole,              % a few proofs that end early cost less than a table
            Left =< 2,
            Left * Count =< 120
        ->  nearest(World, Path, Start)
        ;   Start = Path
        )
    ),
    base(Search, World, Start, Base, Table),
    (   same_term(Base, Start)
    ->  true
    ;   reaches_unlisted(Reach)
    ),
    (   same_term(Base, Path)
    ->  Listed = all
    ;   Base = [_]
    ->  Listed = 0
    ;   test_counts(Search, Aim, Base, _, Listed)
    ).

nearest(World, [Node|Above], Path) :-
    (   ( Above == [] ; known_table(World, Node, _) )
    ->  Path = [Node|Above]
    ;   nearest(World, Above, Path)
    ).

% The nearest skeleton that has a table.
base(Search, World, Path, Base, Table) :-
    path_table(Search, World, Path, Table0),
    (   Table0 == unlisted
    ->  Path = [_|Above],
        base(Search, World, Above, Base, Table)
    ;   Base = Path,
        Table = Table0
    ).
