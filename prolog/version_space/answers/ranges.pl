:- module(vs_ranges,
          [ attribute_ranges/4,         % +Problem, +Pans, +First, -Ranges
            halves/2,                   % +Range, -Halves
            range_value/2,              % +Range, -Value
            spanning/2                  % +Ranges, -Weights
          ]).
:- use_module('../attribute', [kind/2]).
:- use_module('../search/problem', [problem_attribute/4]).
:- use_module('../search/scales', [values_weights/4]).
:- use_module('../tables', [numbered/3]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The values that a question may use, in ranges that can be halved

A *range* is range(Position, Least-Most, Values). Position is that of its first
value, in the order that breaks ties, where the start's value is 0. Least and
Most bound the weighting of each of its values. Values is a list of Value-Position,
two(Range, Range), or numbers(Source, From, To) for whole numbers.
*/

%!  attribute_ranges(+Problem, +Pans, +First, -Ranges) is det.
%
%   Ranges hold the values of the attribute of Pans. The first has First, and
%   any that get the same votes.

attribute_ranges(Problem, Pans, First, Ranges) :-
    Pans = Place-_,
    problem_attribute(Problem, Place, Attribute, Known),
    kind(Attribute, values(Values)),
    (   Values = between(Low, High)
    ->  ( Known = [Least|_] -> last(Known, Greatest) ; Least-Greatest = First-First ),
        Before is Least - 1,
        After is Greatest + 1,
        exclude(no_numbers, [Least-Greatest, Low-Before, After-High], Spans),
        maplist(numbers(source(Problem, Pans, Low, First)), Spans, Ranges)
    ;   exclude(==(First), Values, Others),
        values_weights(Problem, Pans, [First|Others], Weightings),
        numbered([First|Others], 0, Positioned),
        pairs_keys_values(Pairs, Weightings, Positioned),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        maplist(leaf, Groups, Unordered),
        sort(1, @<, Unordered, [Own|Leaves]),
        ( Leaves == [] -> Ranges = [Own] ; joined(Leaves, Rest), Ranges = [Own, Rest] )
    ).

no_numbers(From-To) :-
    From > To.

leaf(Weighting-Values, range(Position, Weighting-Weighting, Values)) :-
    Values = [_-Position|_].

joined([Range], Range) :-
    !.
joined(Ranges, range(Position, Weights, two(Left, Right))) :-
    length(Ranges, Count),
    Half is Count // 2,
    length(Lefts, Half),
    append(Lefts, Rights, Ranges),
    joined(Lefts, Left),
    joined(Rights, Right),
    arg(1, Left, Position),
    spanning([Left, Right], Weights).

% Along the numbers, the weights of each menu only rise or only fall.
numbers(Source, From-To, Range) :-
    Source = source(Problem, Pans, _, _),
    values_weights(Problem, Pans, [From, To], [Near, Far]),
    widen(range(_, Far-Far, _), Near-Near, Weights),
    Range = range(Position, Weights, numbers(Source, From, To)),
    once(range_value(Range, Position-_)).

%!  spanning(+Ranges, -Weights) is det.
%
%   Weights is Least-Most for all of Ranges.

spanning([range(_, Weights0, _)|Ranges], Weights) :-
    foldl(widen, Ranges, Weights0, Weights).

widen(range(_, Least1-Most1, _), Least0-Most0, Least-Most) :-
    maplist(maplist(least), Least0, Least1, Least),
    maplist(maplist(most), Most0, Most1, Most).

least(A, B, Least) :-
    Least is min(A, B).

most(A, B, Most) :-
    Most is max(A, B).

%!  halves(+Range, -Halves) is semidet.
%
%   Fails if all the values of Range get the same votes.

halves(range(_, _, two(Left, Right)), [Left, Right]).
halves(range(_, Least-Most, numbers(Source, From, To)), Halves) :-
    Least \== Most,
    Middle is (From + To) div 2,
    Next is Middle + 1,
    maplist(numbers(Source), [From-Middle, Next-To], Halves).

%!  range_value(+Range, -Value) is multi.
%
%   Value is each Position-Value of a range that has no halves, in order.

range_value(range(_, _, Values), Position-Value) :-
    (   Values = numbers(source(_, _, Low, First), From, To)
    ->  (   between(From, To, First),
            Position-Value = 0-First
        ;   between(From, To, Value),
            Value =\= First,
            Position is Value - Low + 1
        )
    ;   member(Value-Position, Values)
    ).
