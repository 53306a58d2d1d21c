:- module(test_agreement, []).
:- use_module(library(plunit)).
:- use_module(library(version_space)).
:- use_module(library(version_space/elimination), [candidate_elimination/4]).
:- use_module(library(version_space/space), [space_language/2]).
:- use_module(oracle).

/** <module> The library, against brute force on random cases */

case(Attributes, Examples, Space, Members) :-
    random_case(Attributes, Examples),
    examples_space(Attributes, Examples, Space),
    members(Attributes, Examples, Members).

boundaries :-
    case(Attributes, Examples, Space, Members),
    extremes(least, Attributes, Members, S),
    extremes(greatest, Attributes, Members, G),
    answers(H, space_specific(Space, H), Specific),
    answers(H, space_general(Space, H), General),
    same(Specific-General, S-G),
    answers(H, bundled(Attributes, Space, H), Unpacked),
    same(Unpacked, G),
    length(G, Count),
    space_shortest(Space, Count, Sorted, [complete(true), optimal(true)]),
    msort(Sorted, G),
    forall(between(0, 2, Few),
           ( space_shortest(Space, Few, Some, [complete(All)]),
             (   Few >= Count
             ->  same(Some-All, Sorted-true)
             ;   first(Few, Sorted, Some), All == false
             )
           )),
    random_permutation(Examples, Shuffled),
    (   version_space(Attributes, Shuffled, Upper, Lower)
    ->  same(Lower-Upper, S-G)
    ;   same(Members, [])
    ).

% The hypothesis of a bundle is the greatest that is below each of its conditions.
bundled(Attributes, Space, Hypothesis) :-
    space_bundles(Space, Factors),
    (   Factors == none()
    ->  Hypothesis = none()
    ;   maplist(conjunction, Factors, Lists),
        append(Lists, Conditions),
        findall(Constraint,
                ( nth1(Place, Attributes, Attribute),
                  findall([C], ( hypothesis([Attribute], [C]),
                                 forall(member([Place|_]-Own, Conditions),
                                        at_most([Attribute], [C], [Own]))
                               ),
                          Below),
                  extremes(greatest, [Attribute], Below, [[Constraint]])
                ),
                Hypothesis)
    ).

conjunction(factor(Conditions, Bundles), Conjunction) :-
    member(Stem-Tips, Bundles),
    nth0(Tip, Conditions, _),
    Tips >> Tip /\ 1 =:= 1,
    findall(C, ( nth0(Bit, Conditions, C), ( Stem \/ 1 << Tip ) >> Bit /\ 1 =:= 1 ), Conjunction).

order :-
    case(Attributes, _, Space, _),
    findall(H, hypothesis(Attributes, H), All),
    forall(( between(1, 8, _), random_member(A, All), random_member(B, All) ),
           ( random_instance(Attributes, 0.15, Instance),
             alike(space_covers(Space, A, Instance), covers(must, Attributes, Instance, A)),
             alike(space_more_general(Space, A, B), at_most(Attributes, B, A))
           )).

:- meta_predicate alike(0, 0).

alike(Goal, Expected) :-
    ( Expected -> Goal ; \+ Goal ).

membership :-
    case(Attributes, _, Space, Members),
    answers(H, space_member(Space, H), Listed),
    same(Listed, Members),
    length(Members, Count),
    space_size(Space, Size),
    same(Size, Count),
    ( nth0(Count, [collapsed, converged], Expected) -> true ; Expected = open ),
    space_status(Space, Status),
    same(Status, Expected),
    findall(H, hypothesis(Attributes, H), All),
    forall(( between(1, 8, _), random_member(H, All) ),
           ( memberchk(H, Members) -> space_member(Space, H) ; \+ space_member(Space, H) )),
    last(All, [First|_]),
    answers([First|Rest], space_member(Space, [First|Rest]), Matching),
    answers([First|Rest], member([First|Rest], Members), ExpectedMatching),
    same(Matching, ExpectedMatching).

votes(Attributes, Members, Instance, Votes) :-
    include(covers(must, Attributes, Instance), Members, Covering),
    length(Covering, Votes).

verdicts :-
    case(Attributes, _, Space, Members),
    forall(( Members \== [], between(1, 5, _), random_instance(Attributes, 0.15, Instance) ),
           ( votes(Attributes, Members, Instance, Count),
             (   length(Members, Count)
             ->  Expected = positive
             ;   include(covers(may, Attributes, Instance), Members, [])
             ->  Expected = negative
             ;   Expected = unknown
             ),
             space_votes(Space, Instance, Votes),
             space_verdict(Space, Instance, Verdict),
             same(Verdict-Votes, Expected-Count),
             findall(Own,
                     ( space_part(Space, Places, Part),
                       findall(V, ( member(Place, Places), nth1(Place, Instance, V) ), Values),
                       space_votes(Part, Values, Own)
                     ),
                     Factors),
             foldl([F, P0, P]>>(P is P0 * F), Factors, 1, Count)
           )).

questions :-
    case(Attributes, _, Space, Members),
    findall(Instance, instance(Attributes, Instance), All),
    findall(Instance, (between(1, 3, _), random_instance(Attributes, 0.1, Instance)), Pool),
    forall(( Members \== [], member(Instances-Options, [All-[], Pool-[pool(Pool)]]) ),
           best_question(Attributes, Space, Members, Instances, Options)).

best_question(Attributes, Space, Members, Instances, Options) :-
    length(Members, Size),
    aggregate_all(min(abs(2*V - Size)),
                  ( member(I, Instances), votes(Attributes, Members, I, V) ),
                  Best),
    (   space_question(Space, Instance, Votes, [optimal(Optimal)|Options])
    ->  memberchk(Instance, Instances),
        votes(Attributes, Members, Instance, Count),
        Gap is abs(2*Votes - Size),
        same(Votes-Gap-Optimal, Count-Best-true),
        Gap < Size
    ;   same(Best, Size)
    ).

conflicts :-
    case(Attributes, Examples, Space, Members),
    (   space_conflict(Space, Conflict)
    ->  forall(member(Number-Example, Conflict), nth1(Number, Examples, Example)),
        pairs_values(Conflict, Rows),
        members(Attributes, Rows, []),
        forall(select(_, Rows, Fewer), members(Attributes, Fewer, [_|_])),
        forall(( append(_, [Number-_|Later], Conflict), succ(Sooner, Number) ),
               ( first(Sooner, Examples, Prefix),
                 pairs_values(Later, Rest),
                 append(Prefix, Rest, Both),
                 members(Attributes, Both, [_|_])
               ))
    ;   Members \== []
    ).

first(Count, List, Prefix) :-
    length(Prefix, Count),
    append(Prefix, _, List).

steps :-
    random_case(Attributes, Examples),
    examples_space(Attributes, Examples, Space),
    findall(Step, space_step(Space, Step), Steps),
    maplist(arg(2), Steps, Examples),
    maplist(right_step(Attributes, Examples), Steps),
    space_language(Space, Language),
    candidate_elimination(Language, Examples, Least, Greatest),
    maplist(msort, [Least, Greatest], [S, G]),
    ( last(Steps, Last) -> Last = step(_, _, S, G, _, _) ; true ).

right_step(Attributes, Examples, step(Number, Example, S, G, Size, Candidates)) :-
    first(Number, Examples, Taught),
    members(Attributes, Taught, Members),
    extremes(least, Attributes, Members, Least),
    extremes(greatest, Attributes, Members, Greatest),
    length(Members, Count),
    same(S-G-Size, Least-Greatest-Count),
    forall(member(candidate(Boundary, H, Fate, _), Candidates),
           ( memberchk(Boundary-Own, [s-S, g-G]),
             deserved(Fate, Attributes, Example, Members, Own, H)
           )).

deserved(kept, _, _, _, Boundary, H) :-
    memberchk(H, Boundary).
deserved(redundant, _, _, Members, _, H) :-
    memberchk(H, Members).
deserved(covers_negative, Attributes, -Instance, _, _, H) :-
    covers(must, Attributes, Instance, H).
deserved(misses_positive, Attributes, +Instance, _, _, H) :-
    \+ covers(may, Attributes, Instance, H).
deserved(not_above_s, Attributes, -Instance, Members, _, H) :-
    \+ covers(must, Attributes, Instance, H),
    \+ memberchk(H, Members).
deserved(not_below_g, Attributes, +Instance, Members, _, H) :-
    covers(may, Attributes, Instance, H),
    \+ memberchk(H, Members).

single_hypotheses :-
    random_case(Attributes, Examples),
    findall(H, hypothesis(Attributes, H), All),
    foldl(move(least, Attributes, All), Examples, [none()], Specific),
    answers(H, find_s(Attributes, Examples, H), Found),
    same(Found, Specific),
    extremes(greatest, Attributes, All, Top),
    foldl(move(greatest, Attributes, All), Examples, Top, General),
    answers(H, dual_find_s(Attributes, Examples, H), DualFound),
    same(DualFound, General).

% Each hypothesis moves to the nearest ones that fit the example, if it is of the right sign.
move(Side, Attributes, All, Example, Hypotheses0, Hypotheses) :-
    findall(H,
            ( member(H0, Hypotheses0),
              include(fits(Side, Attributes, Example, H0), All, Fitting),
              extremes(Side, Attributes, Fitting, Nearest),
              member(H, Nearest)
            ),
            Moved),
    sort(Moved, Hypotheses).

fits(least, Attributes, Example, H0, H) :-
    at_most(Attributes, H0, H),
    forall(Example = +Instance, covers(may, Attributes, Instance, H)).
fits(greatest, Attributes, Example, H0, H) :-
    at_most(Attributes, H, H0),
    \+ ( Example = -Instance, covers(must, Attributes, Instance, H) ).

% version_space/3 has a path of its own, which does not look for every root.
bare_taxonomies :-
    repeat,
    random_case(Attributes, Vectors),
    Attributes = [_:taxonomy(_:edge(Edges))],
    !,
    retractall(dgeneralizes(_, _)),
    forall(member(Node-Parent, Edges), assertz(dgeneralizes(Node, Parent))),
    findall(Example, (member(V, Vectors), V =.. [Sign, [N]], Example =.. [Sign, N]), Examples),
    members(Attributes, Vectors, Members),
    (   version_space(Examples, Upper, Lower)
    ->  bare_extremes(least, Attributes, Members, S),
        bare_extremes(greatest, Attributes, Members, G),
        same(Lower-Upper, S-G)
    ;   same(Members, [])
    ).

:- dynamic dgeneralizes/2.

bare_extremes(Side, Attributes, Members, Nodes) :-
    extremes(Side, Attributes, Members, Extremes),
    answers(Node, (member(H, Extremes), ( H = [Node] -> true ; Node = H )), Nodes).

:- begin_tests(agreement).

test(agree, forall(member(Property-Count,
                          [ boundaries-400, order-100, membership-300, verdicts-300, questions-150,
                            conflicts-300, steps-200, single_hypotheses-100
                          ]))) :-
    for_seeds(Count, Property).

test(bare_taxonomies, cleanup(retractall(test_agreement:dgeneralizes(_, _)))) :-
    for_seeds(500, bare_taxonomies).

:- end_tests(agreement).
