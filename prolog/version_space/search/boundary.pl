:- module(vs_boundary,
          [ general_vector/2,           % +Problem, -Vector
            general_factors/2,          % +Problem, -Factors
            part_search/3,              % +Problem, +Part, -Search
            search_member/4,            % +Search, +State, +Longest, -Conditions
            conditions_vector/3         % +Problem, +Conditions, -Vector
          ]).
:- use_module('../attribute', [kind/2]).
:- use_module('../tables', [chosen/3]).
:- use_module(general, [general_search/5, general_bundle/4, general_forks/3]).
:- autoload(general_lanes, [lanes_bundles/5]).
:- use_module(hypergraph, [bit/2]).
:- use_module(menus, [labels_vector/4]).
:- use_module(parts, [problem_parts/2, part_menu/4]).
:- use_module(problem, [problem_attribute/4]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [append/2, member/2, nth1/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- set_prolog_flag(optimise, true).

/** <module> G, as the product of the boundaries of independent parts

A *condition* is condition(Place, Number, Rank, Label): an entry of menu Number
of the attribute at Place. Conditions sort in the order that breaks ties.

A part's *search* is search(Alone, Table, State, Check). Alone are the conditions
that are members by themselves. State is for general.pl, and Table has the
condition of each of its slots. Check is the problem, if some conditions could
together stand for no constraint, or else `none`.
*/

%!  general_vector(+Problem, -Vector) is nondet.
%
%   Vector is a most general hypothesis that fits, other than none().

general_vector(Problem, Vector) :-
    searches(Problem, Searches),
    maplist(any_member, Searches, Lists),
    append(Lists, Conditions),
    conditions_vector(Problem, Conditions, Vector).

any_member(Search, Conditions) :-
    Search = search(Alone, _, State, _),
    (   member(Condition, Alone),
        Conditions = [Condition]
    ;   search_member(Search, State, inf, Conditions)
    ).

% Only with no positive can a part have no member, and then it is the only one with a negative.
searches(Problem, Searches) :-
    problem_parts(Problem, Parts),
    findall(Part, ( member(Part, Parts), \+ arg(2, Part, 0) ), Needed),
    maplist(part_search(Problem), Needed, Searches).

%!  conditions_vector(+Problem, +Conditions, -Vector) is semidet.

conditions_vector(Problem, Conditions, Vector) :-
    maplist(place_label, Conditions, Labels),
    labels_vector(Problem, widest, Labels, Vector).

place_label(condition(Place, _, _, Label), Place-Label).

%!  part_search(+Problem, +Part, -Search) is det.

part_search(Problem, part(_, Reach, Offers), search(Alone, Table, State, Check)) :-
    maplist(offer_menu(Problem), Offers, Menus),
    general_search(Menus, Reach, Unsorted, Slots, State),
    sort(Unsorted, Alone),
    compound_name_arguments(Table, conditions, Slots),
    (   member(offer(Place, 2, _), Offers),
        problem_attribute(Problem, Place, _, [])
    ->  Check = Problem
    ;   Check = none
    ).

offer_menu(Problem, Offer, Entries) :-
    part_menu(Problem, Offer, Attribute, menu(_, Own)),
    Offer = offer(Place, Number, Excludes),
    ( kind(Attribute, property(by_name)) -> Rank = name ; Rank = 0 ),
    entries(Own, Excludes, Place-Number, Rank, Entries).

entries([], [], _, _, []).
entries([entry(Label, Parents, _)|Own], [Excluded|Excludes], Place-Number, Rank,
        [entry(condition(Place, Number, Rank, Label), Parents, Excluded, Usable)|Entries]) :-
    ( Rank \== name, Label = spare(_) -> Usable = 0 ; Usable = 1 ),
    ( Rank == name -> Next = name ; Next is Rank + 1 ),
    entries(Own, Excludes, Place-Number, Next, Entries).

%!  search_member(+Search, +State, +Longest, -Conditions) is nondet.
%
%   Conditions, at most Longest more than State has taken, make a member that is not alone.

search_member(Search, State, Longest, Conditions) :-
    bundle(Search, State, Longest, Stem, Tips),
    arg(2, Search, Table),
    chosen(Table, Stem, Others),
    bit(Tips, Tip),
    Place is Tip + 1,
    arg(Place, Table, Condition),
    Conditions = [Condition|Others].

% Conditions that stand for no constraint exclude everything, so they are all on one attribute.
bundle(search(_, _, _, none), State, Longest, Stem, Tips) :-
    !,
    general_bundle(State, Longest, Stem, Tips).
bundle(search(_, Table, _, Problem), State, Longest, Stem, Tips) :-
    general_bundle(State, Longest, Stem, All),
    chosen(Table, Stem, Conditions),
    (   Conditions = [condition(Place, _, _, _)|Others],
        \+ ( member(condition(Other, _, _, _), Others), Other \== Place )
    ->  bit(All, Tip),
        Tips is 1 << Tip,
        chosen(Table, Tips, [Last]),
        conditions_vector(Problem, [Last|Conditions], _)
    ;   Tips = All
    ).

%!  general_factors(+Problem, -Factors) is nondet.
%
%   As space_bundles/2, but gives nothing for none().

general_factors(Problem, Factors) :-
    searches(Problem, Searches),
    maplist(factor(Problem), Searches, Factors).

factor(Problem, search(Alone, _, _, _), factor(Constraints, [0-Tips])) :-
    Alone \== [],
    maplist(constraint(Problem), Alone, Constraints),
    length(Alone, Count),
    Tips is (1 << Count) - 1.
factor(Problem, Search, factor(Constraints, Bundles)) :-
    Search = search(_, Table, _, _),
    compound_name_arguments(Table, _, Conditions),
    maplist(constraint(Problem), Conditions, Constraints),
    length(Conditions, Count),
    bundles(Search, Count, Bundles).

% The plain search gives the first members sooner, and lanes the rest of many.
bundles(search(_, _, State, none), Count, Bundles) :-
    suits_lanes(State, Count),
    !,
    Few is 2*Count + 1,
    findall(Stem-Tips, limit(Few, general_bundle(State, inf, Stem, Tips)), First),
    (   First \== [],
        Bundles = First
    ;   nth1(Few, First, Last-_),
        general_forks(State, Last, Forks),
        Bundles = crosswise(Stems, Ends),
        lanes_bundles(State, Count, Forks, Stems, Ends)
    ).
bundles(Search, _, Bundles) :-
    arg(3, Search, State),
    findnsols(256, Stem-Tips, bundle(Search, State, inf, Stem, Tips), Bundles),
    Bundles \== [].

% Each step in lanes reads the whole table of slots and edges, and needs GMP to be quick.
suits_lanes(state(Edges, _, _, _, _), Count) :-
    current_prolog_flag(gmp_version, _),
    length(Edges, Width),
    Count =< 2048,
    Count * Width =< 1 << 20.

constraint(Problem, condition(Place, Number, Rank, Label), [Place, Number, Key]-Constraint) :-
    ( Rank == name -> Key = Label ; Key = Rank ),
    problem_attribute(Problem, Place, Attribute, _),
    once(kind(Attribute, constraint([Label], Constraint))).
