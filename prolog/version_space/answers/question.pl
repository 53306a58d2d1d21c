:- module(vs_question,
          [ problem_question/3          % +Problem, +Options, -Question
          ]).
:- use_module('../attribute', [vector_row/2]).
:- use_module('../budget', [check_time/0, within/2]).
:- use_module('../search/count', [recounter/3]).
:- use_module('../search/memo', [with_memo/3]).
:- use_module('../search/problem').
:- use_module('../search/scales').
:- use_module(probes, [start/3, probe/4, changed/4, skipped/2]).
:- use_module(ranges, [attribute_ranges/4, halves/2, range_value/2, spanning/2]).
:- use_module(verdicts, [splits/2]).
:- autoload(library(apply), [foldl/5, maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [member/2, nth1/3, reverse/2]).
:- autoload(library(option), [option/2, option/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The question that splits a space most evenly

Branch and bound over a *box*: a range of values, as in ranges.pl, for each
attribute. Counting with their least and most weights bounds the votes.

The best has the least Gap-Rank. Gap is twice the distance of its votes from half
the size. Rank is [0] for the start of probes.pl, [1, Place, Position] with one
value changed, and else 2 and the positions of all values, from the last.

The state is state(Problem, Size, Skip, Best, Parts, Bounds, Product). Parts has
each attribute's part(Scale, Votes), and Bounds its Least-Most weights. Votes are
Least-Most for the part, and Product for all. These change by setarg/3.
*/

%!  problem_question(+Problem, +Options, -Question) is semidet.
%
%   Question is question(Values, Votes, Finished). Options are those of
%   space_question/4, with lists of values for instances.

problem_question(Problem, Options, question(Values, Votes, Finished)) :-
    option(time_limit(Seconds), Options, 10),
    option(skip(Skip), Options, []),
    option(turn(Turn), Options, 0),
    ( problem_property(Problem, endless, _) -> Uncounted = none ; Uncounted = unknown ),
    Best = best(none),
    (   Uncounted == none,
        \+ option(pool(_), Options)
    ->  Finished = true,
        once(probe(Problem, Turn, Skip, Values)),
        Votes = none
    ;   (   within(Seconds, search(Problem, Options, Skip, Best))
        ->  Finished = true
        ;   Finished = false
        ),
        (   Best = best(found(_, Values, Count))
        ->  ( Uncounted == none -> Votes = none ; Votes = Count )
        ;   ( Finished == false ; Uncounted == none ),
            Votes = Uncounted,
            (   option(pool(Pool), Options)
            ->  once(( member(Values, Pool), splits(Problem, Values), \+ skipped(Skip, Values) ))
            ;   once(probe(Problem, Turn, Skip, Values))
            )
        )
    ).

search(Problem, Options, Skip, Best) :-
    problem_size(Problem, Size),
    State = state(Problem, Size, Skip, Best, _, _, _),
    (   option(pool(Pool), Options)
    ->  forall(nth1(Row, Pool, Values), ignore(from_pool(State, Row, Values)))
    ;   start(Problem, 0, Start),
        with_memo(256, Memo, from_start(State, Memo, Start))
    ).

from_start(State, Memo, Start) :-
    at_start(State, Memo, Start),
    ignore(offer(State, [0], Start)),
    forall(one_changed(State, Start), true),
    forall(any_changed(State, Start), true).

from_pool(State, Row, Values) :-
    arg(1, State, Problem),
    check_time,
    promising(State, [Row]),
    problem_votes(Problem, Values, Votes),
    keep(State, [Row], Values, Votes).

improves(state(_, Size, _, best(Found), _, _, _), Gap-Rank) :-
    ( Found = found(Key, _, _) -> Gap-Rank @< Key ; Gap < Size ).

keep(State, Rank, Values, Votes) :-
    State = state(_, Size, Skip, Best, _, _, _),
    \+ skipped(Skip, Values),
    Gap is abs(2*Votes - Size),
    ( improves(State, Gap-Rank) -> nb_setarg(1, Best, found(Gap-Rank, Values, Votes)) ; true ).

% Succeeds unless Values is skipped. Every range of the box is down to one weighting.
offer(State, Rank, Values) :-
    votes(State, Votes, _),
    keep(State, Rank, Values, Votes).

one_changed(State, Start) :-
    nth1(Place, Start, First),
    promising(State, [1, Place]),
    ranges(State, Place, First, Ranges),
    member(Range, Ranges),
    narrow(State, Place, [1, Place|Tail]-Tail, Range, Leaf),
    once(( range_value(Leaf, Position-Value),
           Position > 0,
           changed(Start, Place, Value, Values),
           offer(State, [1, Place, Position], Values)
         )).

% No box of this rank can help once the votes are as near to half as they can be.
promising(State, Rank) :-
    arg(2, State, Size),
    Even is Size mod 2,
    improves(State, Even-Rank).

any_changed(State, Start) :-
    promising(State, [2]),
    foldl(place_ranges(State), Start, Forwards, 1, _),
    reverse(Forwards, Backwards),
    maplist(open_up(State), Backwards),
    arg(5, State, Parts),
    compound_name_arguments(Parts, _, List),
    maplist(recount_first(State), List, Forwards),
    foldl(narrow_attribute(State), Backwards, Leaves, [2|Tail]-Tail, _),
    once(( maplist(range_value, Leaves, Pairs),
           pairs_keys_values(Pairs, Positions, Reversed),
           reverse(Reversed, Values),
           offer(State, [2|Positions], Values)
         )).

place_ranges(State, First, Place-Ranges, Place, Next) :-
    ranges(State, Place, First, Ranges),
    Next is Place + 1.

ranges(State, Place, First, Ranges) :-
    State = state(Problem, _, _, _, Parts, _, _),
    arg(Place, Parts, Part),
    ( Part = part(scale(_, Own), _) -> memberchk(Place-Pans, Own) ; Pans = [] ),
    attribute_ranges(Problem, Place-Pans, First, Ranges).

open_up(State, Place-Ranges) :-
    spanning(Ranges, Weights),
    arg(6, State, Bounds),
    setarg(Place, Bounds, Weights).

recount_first(State, Part, Place-_) :-
    ( Part = part(scale(_, [Place-_|_]), _) -> recount(State, Part) ; true ).

narrow_attribute(State, Place-Ranges, Leaf, Rank-Tail, Rank-Rest) :-
    member(Range, Ranges),
    narrow(State, Place, Rank-Tail, Range, Leaf),
    arg(1, Leaf, Position),
    Tail = [Position|Rest].

% Leaf is a part of Range, all of one weighting, that may hold a better question.
% Before is the rank so far, as a difference list. The more even half goes first.
narrow(State, Place, Before, Range, Leaf) :-
    Range = range(Position, _, _),
    Before = Rank-Tail,
    \+ \+ ( Tail = [Position], promising(State, Rank) ),
    confine(State, Place, Range, Gap),
    \+ \+ ( Tail = [Position], improves(State, Gap-Rank) ),
    (   halves(Range, [Left, Right])
    ->  maplist(distance(State, Place), [Left, Right], [Near, Far]),
        ( Near =< Far -> member(Half, [Left, Right]) ; member(Half, [Right, Left]) ),
        narrow(State, Place, Before, Half, Leaf)
    ;   Leaf = Range
    ).

distance(State, Place, Range, Distance) :-
    findall(Gap, confine(State, Place, Range, Gap), [Distance]).

% No instance in the box, with the attribute at Place in Range, has a gap below Gap.
confine(State, Place, range(_, Weights, _), Gap) :-
    State = state(_, Size, _, _, Parts, Bounds, _),
    check_time,
    (   arg(Place, Bounds, Weights)
    ->  true
    ;   setarg(Place, Bounds, Weights),
        arg(Place, Parts, Part),
        recount(State, Part)
    ),
    votes(State, Least, Most),
    Gap is max(Size mod 2, max(2*Least - Size, Size - 2*Most)).

at_start(State, Memo, Start) :-
    State = state(Problem, _, _, _, Parts, Bounds, (0-1)-(0-1)),
    length(Start, Count),
    compound_name_arity(Parts, parts, Count),
    compound_name_arity(Bounds, bounds, Count),
    problem_scales(Problem, Scales),
    vector_row(Start, Row),
    maplist(part_at_start(State, Memo, Row), Scales),
    term_variables(Parts, NoParts),
    maplist(=(none), NoParts),
    term_variables(Bounds, NoBounds),
    maplist(=([]-[]), NoBounds).

part_at_start(State, Memo, Row, scale(Counter0, Attributes)) :-
    recounter(Memo, Counter0, Counter),
    Part = part(scale(Counter, Attributes), 1-1),
    maplist(attribute_at_start(State, Row, Part), Attributes),
    recount(State, Part).

attribute_at_start(state(Problem, _, _, _, Parts, Bounds, _), Row, Part, Place-Pans) :-
    arg(Place, Row, Value),
    values_weights(Problem, Place-Pans, [Value], [Weighting]),
    arg(Place, Parts, Part),
    arg(Place, Bounds, Weighting-Weighting).

recount(State, Part) :-
    Part = part(Scale, OldLeast-OldMost),
    Scale = scale(_, Attributes),
    State = state(_, _, _, _, _, Bounds, Low0-High0),
    maplist(bounds(Bounds), Attributes, Lows, Highs),
    scale_count(Scale, Highs, Most),
    ( Lows == Highs -> Least = Most ; scale_count(Scale, Lows, Least) ),
    setarg(2, Part, Least-Most),
    replace_factor(OldLeast, Least, Low0, Low),
    replace_factor(OldMost, Most, High0, High),
    setarg(7, State, Low-High).

bounds(Bounds, Place-_, Least, Most) :-
    arg(Place, Bounds, Least-Most).

% A product is kept as its number of zeros, and the product of its other factors.
replace_factor(Old, New, Zeros0-Product0, Zeros-Product) :-
    Zeros is Zeros0 + sign(Old) - sign(New),
    Product is Product0 // max(Old, 1) * max(New, 1).

votes(State, Least, Most) :-
    arg(7, State, (LowZeros-Low)-(HighZeros-High)),
    Least is Low * (1 - sign(LowZeros)),
    Most is High * (1 - sign(HighZeros)).
