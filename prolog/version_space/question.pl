:- module(vs_question,
          [ space_question/3,           % +Space, -Instance, -Votes
            space_question/4            % +Space, -Instance, -Votes, +Options
          ]).
:- use_module(intervals, [span_covering/4]).
:- use_module(language, [domain_values/2, shaped/3]).
:- use_module(menus, [covering/4, summary_problem/2]).
:- use_module(search, [counter/2, weighted_count/3]).
:- use_module(space, [must_be_consistent/1, space_size/2, within/2]).
:- use_module(verdicts, [instance_weighting/4]).
:- autoload(library(apply), [foldl/4, maplist/3, maplist/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [append/2, append/3, member/2, reverse/2]).
:- autoload(library(option), [option/2, option/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).

/** <module> The question that splits a space most evenly

Branch and bound over *ranges* of values, one for each attribute. A range is
range(Values, Least, Most). Least and Most bound the weights that covering/4
gives the attribute's menus at any of its values, so counting with them bounds
the votes. Values is one(Value), two(Range, Range) or numbers(Low, High, Menus).
*/

%!  space_question(+Space, -Instance, -Votes) is semidet.
%!  space_question(+Space, -Instance, -Votes, +Options) is semidet.
%
%   Instance is the one to ask about next: its Votes are the nearest to half
%   of the size of Space. Fails if no instance splits Space. Options:
%
%     - pool(+Instances)
%       Choose from these, instead of building one from the known values.
%     - time_limit(+Seconds)
%       After this long, give the best so far. The default is 10.
%     - optimal(-Boolean)
%       Whether the search finished. If it did not and this option is absent,
%       a warning says so.
%
%   ```
%   ?- examples_space([+[a, b], -[x, y]], _Space), space_question(_Space, Instance, Votes).
%   Instance = [x, b], Votes = 1.
%   ```
%
%   @error collapsed_space if Space has no member.
%   @throws time_limit_exceeded if the time ends before any question is found.

space_question(Space, Instance, Votes) :-
    space_question(Space, Instance, Votes, []).

space_question(Space, Instance, Votes, Options) :-
    must_be_consistent(Space),
    option(time_limit(Seconds), Options, 10),
    Best = best(none),
    (   within(Seconds, search(Space, Options, Best))
    ->  Optimal = true
    ;   Best = best(none)
    ->  throw(time_limit_exceeded)
    ;   Optimal = false
    ),
    Best = best(question(_, Instance, Votes)),
    (   option(optimal(Asked), Options)
    ->  Asked = Optimal
    ;   Optimal == true
    ->  true
    ;   print_message(warning, format("After ~w s this question may not be the best", [Seconds]))
    ).

% Leaves question(Gap, Instance, Votes) in Best, where it outlives a time-out.
search(Space, Options, Best) :-
    arg(4, Space, Summary),
    summary_problem(Summary, Problem),
    counter(Problem, Counter),
    space_size(Space, Size),
    (   candidate(Space, Options, state(Counter, Size, Best), Instance, Votes),
        improves(Size, Best, Votes, Votes),
        Gap is abs(2*Votes - Size),
        nb_setarg(1, Best, question(Gap, Instance, Votes)),
        Gap =< 1
    ->  true
    ;   true
    ).

% Some number of votes from Least to Most splits the space better than Best.
improves(Size, best(Question), Least, Most) :-
    (   Question = question(Gap, _, _)
    ->  true
    ;   Gap = Size
    ),
    max(2*Least - Size, Size - 2*Most) < Gap.

candidate(Space, Options, state(Counter, _, _), Instance, Votes) :-
    option(pool(Pool), Options),
    !,
    must_be(list, Pool),
    member(Instance, Pool),
    instance_weighting(must, Space, Instance, Weighting),
    weighted_count(Counter, Weighting, Votes).
candidate(space(_, Language, _, summary(Menus, _, _)), _, State, Instance, Votes) :-
    map_list_to_pairs(arg(1), Menus, Pairs),
    group_pairs_by_key(Pairs, Groups),
    pairs_values(Groups, Lists),
    maplist(attribute_range, Lists, Ranges),
    bound(3, State, Ranges, Most),
    narrow(Ranges, [], Most, State, Values, Votes),
    shaped(Language, Values, Instance).

% Done holds, backwards, the ranges that are down to one value.
narrow([], Done, Votes, _, Values, Votes) :-
    foldl(add_value, Done, [], Values).
narrow([Range|Ranges], Done, Most0, State, Values, Votes) :-
    (   halves(Range, Halves)
    ->  maplist(rated(State, Done, Ranges), Halves, Rated),
        keysort(Rated, Promising),
        member(_-half(Half, All, Most), Promising),
        State = state(_, Size, Best),
        improves(Size, Best, 0, Most),
        bound(2, State, All, Least),
        improves(Size, Best, Least, Most),
        narrow([Half|Ranges], Done, Most, State, Values, Votes)
    ;   narrow(Ranges, [Range|Done], Most0, State, Values, Votes)
    ).

add_value(range(one(Value), _, _), Values, [Value|Values]).

rated(State, Done, Ranges, Half, Gap-half(Half, All, Most)) :-
    reverse(Done, Before),
    append(Before, [Half|Ranges], All),
    bound(3, State, All, Most),
    State = state(_, Size, _),
    Gap is abs(2*Most - Size).

% Counts with the Least (Side 2) or the Most (Side 3) of each range.
bound(Side, state(Counter, _, _), Ranges, Votes) :-
    maplist(arg(Side), Ranges, Lists),
    append(Lists, Weighting),
    weighted_count(Counter, Weighting, Votes).

halves(range(two(Left, Right), _, _), [Left, Right]).
halves(range(numbers(Low, High, Menus), _, _), [Left, Right]) :-
    Middle is (Low + High) div 2,
    Next is Middle + 1,
    numbers_range(Low, Middle, Menus, Left),
    numbers_range(Next, High, Menus, Right).

attribute_range(Menus, Range) :-
    Menus = [Menu|_],
    Menu = menu(_, Domain, _),
    (   Domain = between(Low, High)
    ->  numbers_range(Low, High, Menus, Range)
    ;   domain_values(Domain, Known),
        (   Known == []
        ->  Values = [?]
        ;   Values = Known
        ),
        findall(range(one(Value), [Weights], [Weights]),
                ( member(Value, Values), covering(must, Value, Menu, Weights) ),
                Singles),
        sort(2, @>, Singles, Distinct),
        joined(Distinct, Range)
    ).

numbers_range(Low, High, Menus, range(Values, Least, Most)) :-
    (   Low =:= High
    ->  Values = one(Low)
    ;   Values = numbers(Low, High, Menus)
    ),
    maplist(span_weights(Low, High), Menus, Least),
    maplist(span_weights(High, Low), Menus, Most).

span_weights(From, To, menu(_, _, Entries), Weights) :-
    maplist(span_covering(From, To), Entries, Weights).

joined([Range], Range) :-
    !.
joined(Ranges, range(two(Left, Right), [Least], [Most])) :-
    length(Ranges, Count),
    Half is Count // 2,
    length(Lefts, Half),
    append(Lefts, Rights, Ranges),
    joined(Lefts, Left),
    joined(Rights, Right),
    Left = range(_, [Least1], [Most1]),
    Right = range(_, [Least2], [Most2]),
    maplist(least, Least1, Least2, Least),
    maplist(most, Most1, Most2, Most).

least(A, B, Least) :-
    Least is min(A, B).

most(A, B, Most) :-
    Most is max(A, B).
