:- module(vs_clause_reason,
          [ reason/3                    % +Search, +Conflict, -Reason
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(bias, [bias_bounds/4, bias_heads/3]).
:- use_module(lgg, [lgg_covers/4]).
:- use_module(pace, [doing/2]).
:- use_module(sample, [problem_clause/3]).
:- use_module(search, [with_search/3]).
:- use_module(shortest, [shortest_body/3, task_problem/4]).

/** <module> Why no one clause fits a conflict */

%!  reason(+Search, +Conflict, -Reason) is multi.
%
%   Conflict is Positives-Negatives, with none to spare. Each Reason says more
%   than the one before, and takes longer to find:
%
%     - head
%       No one head matches the positives.
%     - contradiction
%       An example has both labels.
%     - indistinguishable
%       Every clause in the modes that covers the positives covers the negative.
%     - bounds
%       A clause beyond the bounds fits the conflict.
%     - bounds(Literals, Variables)
%       One within these does.

reason(Search, Positives-Negatives, Reason) :-
    doing("seeking the reason for the conflict", []),
    (   \+ ( bias_heads(Search, Positives, [Head-_]), Head \== none )
    ->  Reason = head
    ;   Positives == Negatives
    ->  Reason = contradiction
    ;   told_apart(Search, Positives, Negatives, Apart),
        (   Apart == false
        ->  Reason = indistinguishable
        ;   Apart == true,
            Reason = bounds
        ;   Apart \== false,
            once(wider(Search, Positives, Negatives, Reason))
        )
    ).

% With several negatives, each has a clause that excludes it, and their bodies can be joined.
told_apart(_, _, [_, _|_], true).
told_apart(Search, Positives, [Negative], Apart) :-
    bias_heads(Search, Positives, [Head-_]),
    catch((   lgg_covers(Search, Head, Positives, Negative)
          ->  Apart = false
          ;   Apart = true
          ),
          error(task_error(lgg_too_large(_)), _),
          Apart = unknown).

wider(Bias0, Positives, Negatives, bounds(Literals, Variables)) :-
    bias{max_body:Literals0, allowed_vars:Variables0} :< Bias0,
    between(1, inf, More),
    member(Longer-Wider, [More-0, 0-More, More-More]),
    Literals1 is Literals0 + Longer,
    (   Variables0 == inf
    ->  Wider =:= 0,
        Variables1 = inf
    ;   Variables1 is Variables0 + Wider
    ),
    bias_bounds(Bias0, Literals1, Variables1, Bias),
    with_search(Bias, Search,
                (   task_problem(Search, Positives, Negatives, Problem),
                    shortest_body(Problem, 0, Body),
                    problem_clause(Problem, Body, Atom-Goals)
                )),
    length(Goals, Size),
    term_variables(Atom-Goals, Used),
    length(Used, Count),
    Literals is max(Literals0, Size),
    ( Count > Variables0 -> Variables = Count ; Variables = Variables0 ).
