:- module(vs_clause_verdicts,
          [ clause_covers/3,            % +Guard, +Clause, +Example
            judge/3,                    % +Inquiry, +Example, -Verdict
            poll/6,                     % +Inquiry, +Pool, +Most, +Seconds, -Votes, -Whole
            splitting/5                 % +Inquiry, +Pool, +Most, +Seconds, -Question
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../budget', [in_time/3]).
:- use_module(background, [answer/2]).
:- use_module(inquiry).
:- use_module(pace, [doing/2]).
:- use_module(sample, [problem_clause/3, with_example/3]).
:- use_module(shortest, [body_size/2, shortest_body/3]).
:- autoload(general, [consistent/3]).

/** <module> What the space says of new examples

*Votes* are For-Against: how many of some members cover an example, and how many do not.
*/

%!  clause_covers(+Guard, +Clause, +Example) is semidet.

clause_covers(Guard, Atom-Goals, Example) :-
    \+ \+ ( Atom = Example, maplist(answer(Guard), Goals) ).

%!  judge(+Inquiry, +Example, -Verdict) is det.
%
%   Verdict is `negative` if Example as a positive would collapse the space,
%   `positive` if as a negative it would, and otherwise `unknown`.

judge(Inquiry, Example, Verdict) :-
    doing("judging ~q", [Example]),
    (   \+ allows(Inquiry, +Example)
    ->  Verdict = negative
    ;   \+ allows(Inquiry, -Example)
    ->  Verdict = positive
    ;   Verdict = unknown
    ).

% A member that agrees with one example often spares the search for another.
allows(Inquiry, Signed) :-
    inquiry_search(Inquiry, Search),
    get_dict(guard, Search, Guard),
    arg(1, Signed, Example),
    known_member(Inquiry, Clause),
    ( clause_covers(Guard, Clause, Example) -> Signed = +_ ; Signed = -_ ),
    !.
allows(Inquiry, Signed) :-
    shortest_fit(Inquiry, Problem0, Shortest),
    body_size(Shortest, Least),
    with_example(Problem0, Signed, Problem),
    shortest_body(Problem, Least, Body),
    problem_clause(Problem, Body, Clause),
    note_member(Inquiry, Clause).

%!  poll(+Inquiry, +Pool, +Most, +Seconds, -Votes:list, -Whole) is det.
%
%   Votes, for each of Pool, are those of the shortest members: at Most so many,
%   and those found in Seconds. Whole is `true` if none was left out.

poll(Inquiry, Pool, Most, Seconds, Votes, Whole) :-
    shortest_fit(Inquiry, Problem, Body),
    inquiry_search(Inquiry, Search),
    get_dict(guard, Search, Guard),
    body_size(Body, Size),
    duplicate_term(late(false), Late),
    findall(Ballot,
            in_time(Seconds,
                    (   limit(Most, consistent(Problem, Size, Clause)),
                        maplist(vote(Guard, Clause), Pool, Ballot)
                    ),
                    Late),
            Ballots),
    findall(0-0, member(_, Pool), None),
    foldl(maplist(add), Ballots, None, Votes),
    length(Ballots, Count),
    (   Late == late(false),
        Count \== Most
    ->  Whole = true
    ;   Whole = false
    ).

vote(Guard, Clause, Example, Votes) :-
    (   clause_covers(Guard, Clause, Example)
    ->  Votes = 1-0
    ;   Votes = 0-1
    ).

add(For1-Against1, For2-Against2, For-Against) :-
    For is For1 + For2,
    Against is Against1 + Against2.

%!  splitting(+Inquiry, +Pool, +Most, +Seconds, -Question) is semidet.
%
%   Question is question(Example, For, Whole) for the first of Pool that splits the
%   poll most evenly. For is `unknown` unless every member voted.

splitting(Inquiry, Pool, Most, Seconds, question(Example, Votes, Whole)) :-
    poll(Inquiry, Pool, Most, Seconds, Polls, Whole),
    pairs_keys_values(Polled, Pool, Polls),
    findall(Fewer-(Each-For),
            ( member(Each-(For-Against), Polled), Fewer is min(For, Against), Fewer > 0 ),
            Splits),
    (   sort(1, @>=, Splits, [_-(Example-Counted)|_])
    ->  ( Whole == true -> Votes = Counted ; Votes = unknown )
    ;   Whole == false,
        Votes = unknown,
        member(Example, Pool),
        judge(Inquiry, Example, unknown)
    ).
