:- module(vs_depths,
          [ problem_chains/3,           % +Problem, -Chains, -Bounds
            chain_depth/3,              % +Chain, +Negative, -Depth
            chain_inside/3,             % +Chain, +Negatives, -Inside
            chain_label/4               % +Problem, +Chain, +Bound, -Label
          ]).
:- use_module('../attribute', [kind/2, known_values/2]).
:- use_module('../budget', [check_time/0]).
:- use_module('../tables', [places_bitset/2]).
:- use_module(menus, [values_places/4]).
:- use_module(parts, [menu_excludes/4, must_fit/2]).
:- use_module(problem, [problem_attribute/4, problem_rows/3]).
:- use_module(specific, [must_be_listed/1]).
:- autoload(library(apply), [foldl/4, foldl/5, foldl/6, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/3, last/2, member/2, nth0/3]).
:- set_prolog_flag(optimise, true).

/** <module> Menus without a bitset for each bound

A *chain* is an end of an interval, or else one entry of a menu. Each negative has a
*depth* on it, and a *bound* excludes the negatives up to a depth. Chains and
negatives count from 0, the chains in the order that breaks ties.

A chain is chain(Place, Source, Reach, Covered, Rivals, Parents). Its bounds are
below Reach, and Covered is the bitset of the negatives that they leave. Rivals is
the bitset of the chains that cannot be chosen with it, and itself. Parents lists the
chains just above it. Source is entry(Label), or end(Menu, Inwards, Column, Nearest):
a depth is Inwards times an argument of Column, and Nearest lists the negatives in
reach, the deepest first. A real number's Menu is `real`, and its Column its values.
*/

%!  problem_chains(+Problem, -Chains, -Bounds) is det.
%
%   Chains has an argument for each chain. The ends have so many Bounds in all.

problem_chains(Problem, Chains, Bounds) :-
    problem_rows(Problem, _, Rows),
    findall(Place, problem_attribute(Problem, Place, _, _), Places),
    foldl(attribute_chains(Problem, Rows), Places, laid(List, 0, 0), laid([], _, Bounds)),
    compound_name_arguments(Chains, chains, List).

attribute_chains(Problem, Rows, Place, Laid0, Laid) :-
    check_time,
    problem_attribute(Problem, Place, Attribute, Known),
    maplist(arg(Place), Rows, Column),
    (   kind(Attribute, property(endless))
    ->  ( Known = [Least|_] -> last(Known, Last), Most is -Last ; Least is inf, Most is inf ),
        foldl(end(Place, real, Column), [1, -1], [Least, Most], Laid0, Laid)
    ;   ( Known == [] -> must_be_listed(Attribute) ; true ),
        known_values(Column, Values),
        kind(Attribute, menus(Known, Values, Menus)),
        values_places(Attribute, Menus, Column, Columns),
        foldl(menu_chains(Place, Attribute), Menus, Columns, Laid0, Laid)
    ).

menu_chains(Place, Attribute, Menu, Column, Laid0, Laid) :-
    Menu = menu(_, [_|Entries]),
    (   kind(Attribute, property(ends))
    ->  length(Entries, Reach),
        end(Place, Menu, Column, 1, Reach, Laid0, Laid)
    ;   entries(Place, Attribute, Menu, Column, Laid0, Laid)
    ).

end(Place, Menu, Values, Inwards, Reach, laid([Chain|Chains], Number, Bounds0),
    laid(Chains, Next, Bounds)) :-
    Chain = chain(Place, end(Menu, Inwards, Column, Nearest), Reach, Covered, Itself, []),
    compound_name_arguments(Column, column, Values),
    in_reach(Values, Inwards, Reach, 0, Count, Pairs, Negatives),
    places_bitset(Negatives, Excluded),
    Covered is (1 << Count) - 1 - Excluded,
    sort(1, @>=, Pairs, Falling),
    levels(Falling, none, Nearest, Bounds0, Bounds),
    Itself is 1 << Number,
    Next is Number + 1.

in_reach([], _, _, Count, Count, [], []).
in_reach([Value|Values], Inwards, Reach, Negative, Count, Pairs0, Negatives0) :-
    (   ( Value == (?) -> Depth is -inf ; Inwards*Value < Reach, Depth is Inwards*Value )
    ->  Pairs0 = [Depth-Negative|Pairs],
        Negatives0 = [Negative|Negatives]
    ;   Pairs0 = Pairs,
        Negatives0 = Negatives
    ),
    Next is Negative + 1,
    in_reach(Values, Inwards, Reach, Next, Count, Pairs, Negatives).

levels([], _, [], Count, Count).
levels([Depth-Negative|Pairs], Last, [Negative|Negatives], Count0, Count) :-
    ( Depth == Last -> Count1 = Count0 ; Count1 is Count0 + 1 ),
    levels(Pairs, Depth, Negatives, Count1, Count).

entries(Place, Attribute, Menu, Column, laid(Chains0, First, Bounds), laid(Chains, Next, Bounds)) :-
    length(Column, Count),
    must_fit([Menu], Count),
    All is (1 << Count) - 1,
    menu_excludes(All, Menu, Column, [_|Excludes]),
    Menu = menu(_, [_|Entries]),
    foldl(numbered, Entries, Excludes, Numbered, 1, _),
    ( kind(Attribute, property(by_name)) -> sort(1, @<, Numbered, Sorted) ; Sorted = Numbered ),
    foldl(entry_number, Sorted, Pairs, First, Next),
    list_to_assoc(Pairs, Numbers),
    Rivals is (1 << Next) - (1 << First),
    maplist(entry_chain(Place, All, Rivals, Numbers), Sorted, Own),
    append(Own, Chains, Chains0).

numbered(entry(Label, Above, _), Excluded, entry(Label, Above, Excluded, Entry), Entry, Next) :-
    Next is Entry + 1.

entry_number(entry(_, _, _, Entry), Entry-Number, Number, Next) :-
    Next is Number + 1.

entry_chain(Place, All, Rivals, Numbers, entry(Label, Above, Excluded, _),
            chain(Place, entry(Label), 1, Covered, Rivals, Parents)) :-
    Covered is All xor Excluded,
    findall(Parent, ( member(Entry, Above), get_assoc(Entry, Numbers, Parent) ), Parents).

%!  chain_depth(+Chain, +Negative, -Depth) is det.

chain_depth(chain(_, Source, _, Covered, _, _), Negative, Depth) :-
    (   Source = end(_, Inwards, Column, _)
    ->  At is Negative + 1,
        arg(At, Column, Value),
        ( Value == (?) -> Depth is -inf ; Depth is Inwards*Value )
    ;   Depth is getbit(Covered, Negative)
    ).

%!  chain_inside(+Chain, +Negatives, -Inside) is det.
%
%   Inside is the bitset of all that are as deep as each of Negatives, which are in reach.

chain_inside(Chain, Negatives, Inside) :-
    (   Negatives =\= 0,
        Chain = chain(_, end(_, _, _, Nearest), _, Covered, _, _)
    ->  down_to(Nearest, Chain, Negatives, Some),
        sort(Some, Rising),
        places_bitset(Rising, Shell),
        Inside is Covered \/ Shell
    ;   Inside = -1
    ).

down_to([Negative|Nearest], Chain, Negatives, [Negative|Some]) :-
    (   getbit(Negatives, Negative) =:= 0
    ->  down_to(Nearest, Chain, Negatives, Some)
    ;   chain_depth(Chain, Negative, Depth),
        as_deep(Nearest, Chain, Depth, Some)
    ).

as_deep(Nearest, Chain, Depth, Some) :-
    (   Nearest = [Negative|Others],
        chain_depth(Chain, Negative, Own),
        Own =:= Depth
    ->  Some = [Negative|Rest],
        as_deep(Others, Chain, Depth, Rest)
    ;   Some = []
    ).

%!  chain_label(+Problem, +Chain, +Bound, -Label) is det.
%
%   Label is Place-Label, for an entry of a menu that has Bound.

chain_label(Problem, chain(Place, Source, _, _, _, _), Bound, Place-Label) :-
    (   Source = end(real, Inwards, _, _)
    ->  problem_attribute(Problem, Place, Attribute, Known),
        ( Bound =:= -inf -> Values = [] ; Value is Inwards*Bound, Values = [Value] ),
        kind(Attribute, menus(Known, Values, Menus)),
        memberchk(menu(Inwards, Entries), Menus),
        last(Entries, entry(Label, _, _))
    ;   Source = end(menu(_, [_|Entries]), _, _, _)
    ->  nth0(Bound, Entries, entry(Label, _, _))
    ;   Source = entry(Label)
    ).
