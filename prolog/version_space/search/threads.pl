:- module(vs_threads,
          [ processors/1,               % -Count
            side_by_side/3              % +Tasks, :Goal, -Answer
          ]).
:- use_module(hypergraph, [allow_huge_integers/0]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3]).

:- meta_predicate side_by_side(+, 2, -), start(2, +, -), work(2, +, +).

/** <module> Several searches at once, with their answers in a fixed order */

%!  processors(-Count) is det.
%
%   Count is how many threads are worth starting, which is 1 where there are none.

processors(Count) :-
    (   current_prolog_flag(threads, true)
    ->  current_prolog_flag(cpu_count, All),
        Count is min(All, 4)
    ;   Count = 1
    ).

%!  side_by_side(+Tasks, :Goal, -Answer) is nondet.
%
%   Answer is each of call(Goal, Task, Answer), for each of Tasks in a thread of its
%   own. They give answers in turn, and run only a little ahead.

side_by_side(Tasks, Goal, Answer) :-
    setup_call_cleanup(maplist(start(Goal), Tasks, Workers),
                       in_turn(turns(Workers), Answer),
                       maplist(stop, Workers)).

start(Goal, Task, Thread-Queue) :-
    message_queue_create(Queue, [max_size(8)]),
    thread_create(work(Goal, Task, Queue), Thread).

work(Goal, Task, Queue) :-
    allow_huge_integers,
    catch(( forall(call(Goal, Task, Answer), thread_send_message(Queue, answer(Answer))),
            Last = done
          ),
          error(Formal, Context),
          Last = error(Formal, Context)),
    thread_send_message(Queue, Last).

% A loop by failure, so that the answers that have been used are freed.
in_turn(Turns, Answer) :-
    repeat,
    (   Turns = turns([Thread-Queue|Others])
    ->  thread_get_message(Queue, Message),
        ( Message == done -> Workers = Others ; append(Others, [Thread-Queue], Workers) ),
        nb_setarg(1, Turns, Workers),
        ( Message = error(_, _) -> throw(Message) ; Message = answer(Answer) )
    ;   !,
        fail
    ).

stop(Thread-Queue) :-
    catch(thread_signal(Thread, throw(stopped)), error(existence_error(_, _), _), true),
    thread_join(Thread, _),
    message_queue_destroy(Queue).
