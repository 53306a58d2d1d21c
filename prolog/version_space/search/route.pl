:- module(vs_route,
          [ any_general/2,              % +Problem, -Vector
            bulk_general/2,             % +Problem, -Factors
            first_general/4             % +Problem, +Count, +Seconds, -Listing
          ]).
:- use_module(problem).
:- autoload(boundary, [general_vector/2, general_factors/2]).
:- autoload(boxes, [any_box/3, box_factors/3, shortest_boxes/5]).
:- autoload(depths, [problem_chains/3]).
:- autoload(menus, [problem_menus/3]).
:- autoload(shortest, [shortest_vectors/4]).
:- autoload(supports, [new_supports/2, near_rows/3]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(pairs), [pairs_values/2]).

/** <module> Which search gives G

That of boundary.pl, unless intervals have many bounds. From a few hundred, boxes.pl gives
the first members sooner. To list all of G it is slower, and serves only for thousands.
*/

%!  any_general(+Problem, -Vector) is nondet.
%!  bulk_general(+Problem, -Factors) is nondet.
%!  first_general(+Problem, +Count, +Seconds, -Listing) is det.
%
%   As general_vector/2, general_factors/2 and shortest_vectors/4.

any_general(Problem0, Vector) :-
    route(Problem0, 16_000, Problem, Route),
    (   Route = boxes(Supports)
    ->  any_box(Problem, Supports, Vector)
    ;   general_vector(Problem, Vector)
    ).

bulk_general(Problem0, Factors) :-
    route(Problem0, 16_000, Problem, Route),
    (   Route = boxes(Supports)
    ->  box_factors(Problem, Supports, Factors)
    ;   general_factors(Problem, Factors)
    ).

first_general(Problem0, Count, Seconds, Listing) :-
    get_time(Now),
    ( Seconds == inf -> End = inf ; End is Now + Seconds ),
    route(Problem0, 500, Problem, Route),
    (   Route = boxes(Supports)
    ->  shortest_boxes(Problem, Supports, Count, End, Listing)
    ;   shortest_vectors(Problem, Count, End, Listing)
    ).

% Problem has the same G. Where most negatives are implied, it lacks those.
route(Problem0, Many, Problem, Route) :-
    (   aggregate_all(count, problem_property(Problem0, ends, _), Intervals),
        problem_rows(Problem0, _, Negatives),
        length(Negatives, Count),
        Intervals*Count > Many,
        problem_chains(Problem0, Chains, Bounds),
        compound_name_arity(Chains, _, Width),
        Bounds > max(Many, 2*Width)
    ->  new_supports(Chains, Supports),
        (   ( near_rows(Supports, Negatives, Near) ; unimplied(Problem0, Intervals, Count, Near) )
        ->  findall(Place, problem_attribute(Problem0, Place, _, _), Places),
            projected(Problem0, Places, Near, Smaller),
            route(Smaller, Many, Problem, Route)
        ;   Problem-Route = Problem0-boxes(Supports)
        )
    ;   Problem-Route = Problem0-parts
    ).

% Only among a few intervals do most negatives lie behind a nearer one.
unimplied(Problem, Intervals, Count, Rows) :-
    Intervals =< 5,
    problem_menus(Problem, _, Negatives),
    pairs_values(Negatives, Rows),
    length(Rows, Left),
    2*Left < Count.
