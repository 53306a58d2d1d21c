:- module(test_search, []).
:- use_module(library(plunit)).
:- use_module(library(version_space)).
:- use_module(library(version_space/search/hypergraph), [edges/3, minimal/2]).
:- use_module(oracle, [for_seeds/2, same/2, answers/3, chance/1, some_of/2]).

/** <module> Searches too long for small random cases: one positive, and negatives as clauses */

% Each negative differs from the positive at the places in one of Clauses.
clauses_space(Width, Clauses, Space) :-
    findall(Row,
            ( member(Clause, [[]|Clauses]),
              findall(V, ( between(1, Width, I), ( memberchk(I, Clause) -> V = 0 ; V = 1 ) ), Row)
            ),
            [Positive|Others]),
    findall(-Row, member(Row, Others), Negatives),
    examples_space([+Positive|Negatives], Space).

places(Hypothesis, Length-Places) :-
    findall(Place, nth1(Place, Hypothesis, 1), Places),
    length(Places, Length).

hits(Clauses, Places) :-
    forall(member(Clause, Clauses), once(( member(Place, Clause), memberchk(Place, Places) ))).

agrees :-
    random_member(Count-Size, [10-3, 14-2, 25-4, 60-5]),
    findall(Clause, ( between(1, Count, _), randseq(Size, 10, Clause) ), Clauses),
    clauses_space(10, Clauses, Space),
    numlist(1, 10, All),
    findall(Places, ( some_of(All, Places), hits(Clauses, Places) ), Members),
    length(Members, Expected),
    space_size(Space, Found),
    same(Found, Expected),
    answers(Length-Places,
            ( member(Places, Members),
              \+ ( select(_, Places, Fewer), hits(Clauses, Fewer) ),
              length(Places, Length)
            ),
            Minimal),
    answers(Key, ( space_general(Space, H), places(H, Key) ), General),
    same(General, Minimal).

% G has several thousand members of each length, so the shortest are searched for in order.
first_of_many :-
    findall(Clause, ( between(1, 24, _), randseq(20, 48, Clause) ), Clauses),
    clauses_space(48, Clauses, Space),
    numlist(1, 48, All),
    findall(Length-Places,
            limit(40, ( between(1, 4, Length),
                        combination(Length, All, Places),
                        hits(Clauses, Places),
                        \+ ( select(_, Places, Fewer), hits(Clauses, Fewer) )
                      )),
            Expected),
    space_shortest(Space, 40, Hypotheses, [complete(false), optimal(true)]),
    maplist(places, Hypotheses, Found),
    same(Found, Expected).

% Enough negatives among long menus for the count to go a menu at a time.
long_menus :-
    findall(x:between(0, 4), between(1, 3, _), Attributes),
    findall(-Row,
            ( between(1, 25, _),
              findall(V, ( between(1, 3, _), random_member(V, [0, 1, 3, 4]) ), Row)
            ),
            Negatives),
    examples_space(Attributes, [+[2, 2, 2]|Negatives], Space),
    findall(Box,
            ( maplist([_, L-H]>>( between(0, 2, L), between(2, 4, H) ), Attributes, Box),
              \+ ( member(-Row, Negatives), maplist(inside, Box, Row) )
            ),
            Boxes),
    length(Boxes, Size),
    space_size(Space, Size),
    votes(Boxes, [1, 2, 4], Votes),
    space_votes(Space, [1, 2, 4], Votes),
    aggregate_all(min(abs(2*Own - Size)),
                  ( maplist([_, V]>>between(0, 4, V), Attributes, Row), votes(Boxes, Row, Own) ),
                  Gap),
    (   space_question(Space, Asked, Share)
    ->  votes(Boxes, Asked, Share),
        abs(2*Share - Size) =:= Gap
    ;   Gap =:= Size
    ).

votes(Boxes, Row, Votes) :-
    aggregate_all(count, ( member(Box, Boxes), maplist(inside, Box, Row) ), Votes).

inside(Low-High, Value) :-
    between(Low, High, Value).

combination(0, _, []) :-
    !.
combination(Count, Items, [Item|Others]) :-
    append(_, [Item|Rest], Items),
    Less is Count - 1,
    combination(Less, Rest, Others).

% Too many attributes for a truth table, so the count must branch.
many_attributes :-
    findall(Clause, ( between(1, 22, _), randseq(3, 22, Clause) ), Clauses),
    clauses_space(22, Clauses, Space),
    models(Clauses, 22, Size),
    space_size(Space, Size).

models(Clauses, Width, Count) :-
    (   Clauses = [[Place|_]|_]
    ->  Rest is Width - 1,
        exclude(memberchk(Place), Clauses, Open),
        findall(Left, ( member(Clause, Clauses), delete(Clause, Place, Left) ), Shorter),
        models(Open, Rest, With),
        ( memberchk([], Shorter) -> Without = 0 ; models(Shorter, Rest, Without) ),
        Count is With + Without
    ;   Count is 1 << Width
    ).

many_edges :-
    findall(Edge, ( between(1, 150, _), random_between(1, 4095, Edge) ), Edges),
    answers(Edge,
            ( member(Edge, Edges), \+ ( member(Less, Edges), Less < Edge, Less /\ Edge =:= Less ) ),
            Some),
    sort(Some, Expected),
    minimal(Edges, Expected).

transposes :-
    random_member(Width, [0, 1, 2, 3, 8, 57, 65]),
    random_member(Negatives, [0, 1, 2, 7, 64, 131]),
    findall(Column,
            ( between(1, Width, _),
              aggregate_all(sum(1 << (N - 1)), ( between(1, Negatives, N), chance(0.5) ), Column)
            ),
            Columns),
    findall(Edge,
            ( between(1, Negatives, N),
              aggregate_all(sum((Column >> (N - 1) /\ 1) << I), nth0(I, Columns, Column), Edge)
            ),
            Expected0),
    sort(Expected0, Expected),
    All is (1 << Negatives) - 1,
    edges(Columns, All, Edges),
    maplist(=:=, Edges, Expected).

:- begin_tests(search).

test(clauses) :-
    for_seeds(30, agrees).

test(long_menus) :-
    for_seeds(20, long_menus).

test(many_attributes) :-
    for_seeds(5, many_attributes).

test(many_edges) :-
    for_seeds(10, many_edges).

test(first_of_many) :-
    for_seeds(2, first_of_many).

% Every pair of a low place and a high one is a member.
test(first_of_many_as_short, Found == [2-[1, 61], 2-[1, 62], 2-[1, 63]]) :-
    numlist(1, 60, Low),
    numlist(61, 120, High),
    clauses_space(121, [[121|Low], [121|High]], Space),
    space_shortest(Space, 4, [_|Hypotheses], []),
    maplist(places, Hypotheses, Found).

test(independent_parts, Size-Last == Expected-[1, 3]) :-
    findall([A, B], ( between(1, 100, I), B is 2*I, A is B - 1 ), Clauses),
    clauses_space(200, Clauses, Space),
    space_size(Space, Size),
    Expected is 3**100,
    space_shortest(Space, 2, [First, Second], [complete(false)]),
    maplist(places, [First, Second], [100-[A1, A2|_], 100-Places]),
    last(Places, 200),
    Last = [A1, A2].

test(edges) :-
    for_seeds(100, transposes).

% The vertex covers of a path are counted by a Fibonacci number.
test(long_path, Count == Expected) :-
    findall([I, J], ( between(1, 300, I), J is I + 1 ), Clauses),
    clauses_space(301, Clauses, Space),
    space_size(Space, Count),
    foldl([_, A-B, B-C]>>(C is A + B), Clauses, 1-2, _-Expected).

% The last attribute cannot exclude both negatives, whichever of 2^60 ways leads to it.
test(late_contradiction, Status == collapsed) :-
    findall(x:taxonomy(test_search:diamond), between(0, 60, _), Attributes),
    findall(Example,
            ( member(Sign-Idle-Last, [(+)-a-a, (+)-b-b, (-)-a-c, (-)-a-d]),
              findall(Idle, between(1, 60, _), Values, [Last]),
              Example =.. [Sign, Values]
            ),
            Examples),
    examples_space(Attributes, Examples, Space),
    space_status(Space, Status).

:- end_tests(search).

diamond(Node, Parent) :-
    member(Node-Parent, [a-left, a-right, b-left, b-right, c-left, d-right]).
