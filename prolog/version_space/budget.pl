:- module(vs_budget,
          [ within/2,                   % +Seconds, :Goal
            in_time/3,                  % +Seconds, :Goal, +Late
            until/4,                    % +End, +Least, :Goal, +Late
            check_time/0,
            hurry/1                     % +Signal
          ]).
:- autoload(library(error), [must_be/2]).

:- meta_predicate within(+, 0), in_time(+, 0, +), until(+, +, 0, +).

/** <module> Time limits

A search that can be long calls check_time/0 now and then. Unlike an alarm,
that works in an engine, after a fork, and where there is no library(time).
*/

%!  within(+Seconds, :Goal) is semidet.
%
%   As once/1, but fails after Seconds, which may be `inf`. A caller's own
%   time limit still gets through.

within(Seconds, Goal) :-
    deadline(Outer),
    in_time(Seconds, Goal, late(_)),
    !,
    b_setval(vs_deadline, Outer).

%!  in_time(+Seconds, :Goal, +Late) is nondet.
%
%   The solutions that Goal gives in Seconds, for use inside findall/3. If the
%   time runs out, the term Late becomes late(true).

in_time(inf, Goal, _) :-
    !,
    call(Goal).
in_time(Seconds, Goal, Late) :-
    must_be(number, Seconds),
    get_time(Now),
    deadline(Outer),
    End is Now + Seconds,
    (   Outer =< End
    ->  call(Goal)
    ;   b_setval(vs_deadline, End),
        catch(Goal, out_of_time(End), ( nb_setarg(1, Late, true), fail ))
    ).

%!  until(+End, +Least, :Goal, +Late) is nondet.
%
%   As in_time/3 up to the time End, which may be `inf`, but for at least Least seconds.

until(End, Least, Goal, Late) :-
    get_time(Now),
    ( End == inf -> Left = inf ; Left is max(Least, End - Now) ),
    in_time(Left, Goal, Late).

%!  check_time is det.
%
%   Ends the call of within/2 whose time is up, if there is one.

check_time :-
    deadline(End),
    get_time(Now),
    (   ( Now > End ; End < inf, get_flag(vs_hurried, 1) )
    ->  throw(out_of_time(End))
    ;   true
    ).

%!  hurry(+Signal) is det.
%
%   A signal's handler. From now on, every time limit in this process is up.

hurry(_) :-
    set_flag(vs_hurried, 1).

deadline(End) :-
    (   nb_current(vs_deadline, End),
        float(End)
    ->  true
    ;   End = 1.0Inf
    ).
