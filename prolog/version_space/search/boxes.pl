:- module(vs_boxes,
          [ any_box/3,                  % +Problem, +Supports, -Vector
            box_factors/3,              % +Problem, +Supports, -Factors
            shortest_boxes/5            % +Problem, +Supports, +Count, +End, -Listing
          ]).
:- use_module('../attribute', [kind/2]).
:- use_module('../budget', [check_time/0, in_time/3, until/4]).
:- use_module(depths).
:- use_module(hypergraph, [bit/2]).
:- use_module(menus, [labels_vector/4]).
:- use_module(problem, [free_property/3, problem_attribute/4]).
:- use_module(supports).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- set_prolog_flag(optimise, true).

/** <module> G where intervals have too many bounds for the search of general.pl

A member of G, or *box*, bounds some chains, its support, each at the depth of a
*witness*: a negative that nothing else excludes. Whether some chains can exclude every
negative depends only on their tightest bounds. So supports are found first, and then
the boxes of each, among the few negatives that are near it.

A box is a list of Number-Bound, by the number of the chain. The search for the first
is search(Problem, Supports, Wanted, Best), where Best lists the first so far, each as
(Length-Key)-Box.
*/

%!  any_box(+Problem, +Supports, -Vector) is nondet.
%!  box_factors(+Problem, +Supports, -Factors) is nondet.
%
%   As general_vector/2 and general_factors/2. Each factor is one box.

any_box(Problem, Supports, Vector) :-
    each_box(Problem, Supports, Box),
    box_vector(Problem, Supports, Box, Vector).

box_factors(Problem, Supports, [factor(Conditions, [Stem-1])]) :-
    each_box(Problem, Supports, Box),
    maplist(ranked(Problem, Supports), Box, Conditions),
    length(Box, Length),
    Stem is (1 << Length) - 2.

each_box(Problem, Supports, Box) :-
    any_support(Supports, Support),
    support_box(Problem, Supports, Support, none, Box),
    maplist(usual(Supports), Box, Box).

ranked(Problem, Supports, Condition, [Place, Number|Rank]-Constraint) :-
    label(Problem, Supports, Condition, Place-Label),
    condition_key(Condition, Number-Key),
    ( Key =:= -inf -> Rank = [] ; Rank = [Key] ),
    problem_attribute(Problem, Place, Attribute, _),
    once(kind(Attribute, constraint([Label], Constraint))).

%!  shortest_boxes(+Problem, +Supports, +Count, +End, -Listing) is det.
%
%   As shortest_vectors/4.

shortest_boxes(Problem, Supports, Count, End, listing(Vectors, Complete, Optimal)) :-
    Wanted is Count + 1,
    Search = search(Problem, Supports, Wanted, []),
    ( End == inf -> true ; guess(Search, End) ),
    Late = late(false),
    forall(until(End, 0, prove(Search, 1), Late), true),
    arg(4, Search, Best),
    findall(Vector,
            ( limit(Count, member(_-Box, Best)), box_vector(Problem, Supports, Box, Vector) ),
            Vectors),
    ( Late == late(false) -> Optimal = true ; Optimal = false ),
    ( length(Best, Wanted) -> Complete = false ; Complete = Optimal ).

% Finds the boxes of some short supports: one box, however late it is.
guess(Search, End) :-
    Search = search(_, Supports, Wanted, _),
    findall(Length-Support,
            in_time(0.1, ( limit(32, greedy_support(Supports, Support)),
                           Length is popcount(Support)
                         ),
                    late(_)),
            Found),
    sort(Found, Sorted),
    ignore(( member(_-First, Sorted), gather(Search, First, 1), arg(4, Search, [_]) )),
    forall(until(End, 0.25, ( member(_-Support, Sorted), gather(Search, Support, Wanted) ),
                 late(_)),
           true).

% Tries every support that could have one of the first boxes.
prove(Search, Length) :-
    Search = search(_, Supports, Wanted, _),
    arg(1, Supports, Chains),
    Longer = longer(false),
    (   arg(At, Chains, _),
        Start is At - 1,
        check_time,
        (   last_box(Search, Most, [First-_|_]),
            Length-Start @> Most-First
        ->  true
        ;   support(Supports, Start, Length, Longer, Support),
            gather(Search, Support, Wanted),
            fail
        )
    ->  true
    ;   Longer == longer(true)
    ->  Next is Length + 1,
        prove(Search, Next)
    ;   true
    ).

% Only a box before this one can be among the first.
last_box(search(_, _, Wanted, Best), Length, Box) :-
    length(Best, Wanted),
    last(Best, (Length-_)-Box).

% Adds to the best as many as Most boxes of Support. If the time runs out, they are added first.
gather(Search, Support, Most) :-
    findall(Member,
            limit(Most, catch(member_of(Search, Support, Member), out_of_time(_), fail)),
            New),
    (   New == []
    ->  true
    ;   Search = search(_, _, Wanted, Old),
        append(Old, New, Both),
        sort(1, @<, Both, Sorted),
        findall(Member, limit(Wanted, member(Member, Sorted)), Best),
        nb_setarg(4, Search, Best)
    ),
    check_time.

member_of(Search, Support, (Length-Key)-Box) :-
    Length is popcount(Support),
    (   last_box(Search, Longest, Last),
        Length >= Longest
    ->  Length =:= Longest
    ;   Last = none
    ),
    Search = search(Problem, Supports, _, _),
    support_box(Problem, Supports, Support, Last, Bounds),
    maplist(usual(Supports), Bounds, Box),
    maplist(condition_key, Box, Key).

support_box(Problem, Supports, Support, Last, Box) :-
    (   free_property(Problem, empty(_), _)
    ->  Check = box_vector(Problem, Supports, Box, _)
    ;   Check = true
    ),
    findall(Number, bit(Support, Number), Numbers),
    maplist(numbered_chain(Supports), Numbers, Chains),
    maplist(arg(3), Chains, Reach),
    near(Supports, Support, 0, Near),
    findall(Depths-Negative, ( bit(Near, Negative), depths(Chains, Negative, Depths) ), Rows),
    box(Numbers, Supports, Reach, Rows, [], Last, Box),
    call(Check).

depths([], _, []).
depths([Chain|Chains], Negative, [Depth|Depths]) :-
    chain_depth(Chain, Negative, Depth),
    depths(Chains, Negative, Depths).

% Either end of a real number can say "is known". In G, the lower end does.
usual(Supports, Own-Bound, Number-Bound) :-
    (   Bound =:= -inf,
        numbered_chain(Supports, Own, chain(_, end(real, -1, _, _), _, _, _, _))
    ->  Number is Own - 1
    ;   Number = Own
    ).

% 1 and 1.0 are one number.
condition_key(Number-Bound, Number-Key) :-
    ( Bound =\= -inf, Bound =:= truncate(Bound) -> Key is truncate(Bound) ; Key = Bound ).

box_vector(Problem, Supports, Box, Vector) :-
    maplist(label(Problem, Supports), Box, Labels),
    labels_vector(Problem, widest, Labels, Vector).

label(Problem, Supports, Number-Bound, Label) :-
    numbered_chain(Supports, Number, Chain),
    chain_label(Problem, Chain, Bound, Label).

% box(+Numbers, +Supports, +Reach, +Rows, +Witnesses, +Last, -Box)
%
% Box is, in order, each way to bound the chains Numbers below Reach so as to exclude Rows,
% and spare one of each list of Witnesses. It comes before Last, unless that is `none`.
% A row is Depths-Negative, with a depth for each of these chains.
box([], _, _, _, _, none, []).
box([Number|Numbers], Supports, Reach0, Rows, Witnesses0, Last0, [Number-Bound|Box]) :-
    foldl(sparing, Witnesses0, Reach0, [Own|Reach]),
    peeled(Rows, Pairs),
    sort(1, @>=, Pairs, Falling),
    choices(Falling, Own, Reach, [], [], Choices),
    member(choice(Bound, Level, Deeper), Choices),
    ( before(Last0, Number, Bound, Last) -> true ; !, fail ),
    once(( member(Witness-_, Level),    % most bounds fail here, and soon
           forall(member(Depths-_, Deeper), in_reach(Depths, Witness))
         )),
    numbered_chain(Supports, Number, chain(_, _, _, _, _, Parents)),
    ( Parents == [] -> New = [Level] ; maplist(covered_by(Supports, Level), Parents, New) ),
    foldl(spared(Bound), Witnesses0, Witnesses, New),
    ( box(Numbers, Supports, Reach, Deeper, Witnesses, Last, Box) ; check_time, fail ).

% A chain must stop short of the deepest witness.
sparing([Depths0-_|Rows], Reach0, Reach) :-
    foldl(deepest, Rows, Depths0, Depths),
    maplist(shorter, Depths, Reach0, Reach).

deepest(Own-_, Depths0, Depths) :-
    maplist(deeper, Own, Depths0, Depths).

deeper(A, B, Deeper) :-
    ( A > B -> Deeper = A ; Deeper = B ).

shorter(A, B, Shorter) :-
    ( A < B -> Shorter = A ; Shorter = B ).

peeled([], []).
peeled([[Depth|Depths]-Negative|Rows], [Depth-(Depths-Negative)|Pairs]) :-
    peeled(Rows, Pairs).

% Choices, rising, are choice(Bound, Level, Deeper), with the rows at Bound and those
% past it. A bound is too loose once it leaves a row that no later chain can exclude.
choices([], _, _, _, Choices, Choices).
choices([Bound-Row|Pairs0], Own, Reach, Deeper0, Choices0, Choices) :-
    level(Pairs0, Bound, Others, Pairs),
    Level = [Row|Others],
    ( Bound < Own -> Choices1 = [choice(Bound, Level, Deeper0)|Choices0] ; Choices1 = Choices0 ),
    (   foldl(left_to(Reach), Level, Deeper0, Deeper)
    ->  choices(Pairs, Own, Reach, Deeper, Choices1, Choices)
    ;   Choices = Choices1
    ).

level(Pairs0, Bound, Level, Pairs) :-
    (   Pairs0 = [Depth-Row|Pairs1],
        Depth =:= Bound
    ->  Level = [Row|Rows],
        level(Pairs1, Bound, Rows, Pairs)
    ;   Level = [],
        Pairs = Pairs0
    ).

left_to(Reach, Row, Rows, [Row|Rows]) :-
    Row = Depths-_,
    in_reach(Depths, Reach).

in_reach([Depth|Depths], [Own|Reach]) :-
    ( Depth < Own -> true ; in_reach(Depths, Reach) ).

before(none, _, _, none).
before([Other-Most|Rest], Number, Bound, Last) :-
    (   Number =:= Other,
        Bound =:= Most
    ->  Last = Rest
    ;   ( Number =:= Other -> Bound < Most ; Number < Other ),
        Last = none
    ).

covered_by(Supports, Level, Parent, [Row|Rows]) :-
    numbered_chain(Supports, Parent, chain(_, _, _, Covered, _, _)),
    include(among(Covered), Level, [Row|Rows]).

among(Covered, _-Negative) :-
    getbit(Covered, Negative) =:= 1.

% The reach already spares a lone witness.
spared(Bound, Rows, Witnesses0, Witnesses) :-
    (   Rows = [_]
    ->  Witnesses0 = Witnesses
    ;   findall(Depths-Negative, ( member([Depth|Depths]-Negative, Rows), Depth > Bound ), Left),
        Witnesses0 = [Left|Witnesses]
    ).
