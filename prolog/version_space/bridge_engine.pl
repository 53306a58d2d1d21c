:- module(version_space_bridge_engine, []).
:- use_module(hypergraph, [allow_huge_integers/0]).
:- use_module(search).
:- autoload(bridge_lessons, [lesson_answer/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> Searches, run for Python

Each open search is a Prolog engine, so Python can take turns among several, or drop one. An engine
yields its answers in batches, which grow for as long as they come quickly.
A batch is a text, with a comma after each item.

A *search* is one of these, where problems and weightings are as in search.pl, except that a bitset
may be an arithmetic expression: a huge integer is slow to read in one piece.

  - specific(Problem), members(Problem)
    An answer is a choice. A batch is the entries of each.
  - general(Problem, Longest)
    An answer is a bundle. A batch is each stem and its tips, as 56-bit words, lowest first.
    Before them comes a semicolon, and before that, in the first batch, the slots.
  - counts(Problem, Weightings)
    An answer is a count, in hexadecimal.
  - lesson(Task)
    An answer is JSON, as in bridge_lessons.pl.
*/

:- public job/3.
:- dynamic search_engine/2.             % Id, Engine

%!  job(+Job, +Dropped, -Result:string) is det.
%
%   Job is open(Id, Search, Seconds) or next(Id, Seconds). Result is the search's state (`more`,
%   `done`, or `late` if Seconds passed first), its number of answers, and then the batch, with a
%   space after each. Seconds may be `inf`.

job(Job, Dropped, Result) :-
    forall(member(Id, Dropped), close_search(Id)),
    job(Job, Result).

job(open(Id, Search, Seconds), Result) :-
    engine_create(Batch, batch(Search, Batch), Engine),
    assertz(search_engine(Id, Engine)),
    job(next(Id, Seconds), Result).
job(next(Id, Seconds), Result) :-
    search_engine(Id, Engine),
    catch(next_within(Seconds, Engine, Batch), time_limit_exceeded, Batch = batch(late, 0, "")),
    Batch = batch(State, Count, Text),
    (   State == more
    ->  true
    ;   close_search(Id)
    ),
    atomics_to_string([State, ' ', Count, ' ', Text], Result).

close_search(Id) :-
    forall(retract(search_engine(Id, Engine)),
           catch(engine_destroy(Engine), error(existence_error(_, _), _), true)).


                 /*******************************
                 *          TIME LIMITS         *
                 *******************************/

%   An alarm of library(time) belongs to the thread that set it, and cannot stop an engine that the
%   thread is running. So a watchdog signals the engine itself.

next_within(inf, Engine, Batch) :-
    !,
    next_batch(Engine, Batch).
next_within(Seconds, Engine, Batch) :-
    setup_call_cleanup(thread_send_message(version_space_watchdog, watch(Engine, Seconds)),
                       next_batch(Engine, Batch),
                       thread_send_message(version_space_watchdog, rest)).

next_batch(Engine, Batch) :-
    (   engine_next(Engine, Batch)
    ->  true
    ;   Batch = batch(done, 0, "")
    ).

watchdog :-
    repeat,
    thread_get_message(watch(Engine, Seconds)),
    \+ thread_get_message(version_space_watchdog, rest, [timeout(Seconds)]),
    catch(thread_signal(Engine, throw(time_limit_exceeded)), error(_, _), true),
    thread_get_message(rest),
    fail.

:- public start/0.

start :-
    thread_create(watchdog, _, [alias(version_space_watchdog), detached(true)]).


                 /*******************************
                 *            BATCHES           *
                 *******************************/

%   When time runs out, the answers that were found still make a last batch.

batch(Search, batch(State, Count, Text)) :-
    allow_huge_integers,
    search_goal(Search, First, Answer, Goal, Form),
    Size = count(First),
    Status = status(more, _),
    note_time(Status),
    findnsols(Size, Answer, catch(Goal, time_limit_exceeded, late(Status)), Answers),
    length(Answers, Count),
    arg(1, Size, Full),
    (   Count < Full,
        arg(1, Status, more)
    ->  State = done
    ;   arg(1, Status, State)
    ),
    batch_text(Form, Answers, Text),
    resize(Size, Status),
    (   true
    ;   note_time(Status),              % on resuming, so that Python's time is left out
        fail
    ).

late(Status) :-
    nb_setarg(1, Status, late),
    fail.

note_time(Status) :-
    get_time(Now),
    nb_setarg(2, Status, Now).

resize(Size, status(_, Began)) :-
    get_time(Now),
    arg(1, Size, Full),
    (   Now - Began < 0.008
    ->  Next is Full * 4
    ;   Next = Full
    ),
    nb_setarg(1, Size, Next).

%   search_goal(+Search, -FirstSize, -Answer, -Goal, -Form)

search_goal(specific(Sent), 16, Choice, specific(Problem, Choice), choices) :-
    sent_problem(Sent, Problem).
search_goal(members(Sent), 16, Choice, consistent(Problem, Choice), choices) :-
    sent_problem(Sent, Problem).
search_goal(general(Sent, Longest), 16, Stem-Tips, general_bundle(Search, Longest, Stem, Tips),
            bundles(Words, Heading)) :-
    sent_problem(Sent, Problem),
    general_search(Problem, Slots, Search),
    length(Slots, Count),
    Words is max(1, (Count + 55) // 56),
    findall(Number, (member(Menu-Entry, Slots), member(Number, [Menu, Entry])), Numbers),
    atomic_list_concat(Numbers, ',', Heading).
search_goal(counts(Sent, Weightings), Size, Hex, count_hex(Counter, Weightings, Hex), texts) :-
    sent_problem(Sent, Problem),
    counter(Problem, Counter),
    length([_|Weightings], Size).
search_goal(lesson(Task), 2, Json, lesson_answer(Task, Json), texts).

sent_problem(problem(Sent, Negatives), problem(Menus, Negatives)) :-
    maplist(sent_menu, Sent, Menus).

sent_menu(menu(Expressions, Parents, Weights), menu(Excludes, Parents, Weights)) :-
    maplist(is, Excludes, Expressions).

count_hex(Counter, Weightings, Hex) :-
    member(Weighting, Weightings),
    once(weighted_count(Counter, Weighting, Count)),
    format(string(Hex), "~16r", [Count]).

batch_text(texts, Texts, Text) :-
    commas(Texts, Parts),
    atomics_to_string(Parts, Text).
batch_text(choices, Choices, Text) :-
    choices_parts(Choices, Parts),
    atomics_to_string(Parts, Text).
batch_text(Form, Bundles, Text) :-
    Form = bundles(Words, Heading),
    nb_setarg(2, Form, ''),
    bundles_parts(Bundles, Words, Parts),
    atomics_to_string([Heading, ;|Parts], Text).

commas(Items, Parts) :-
    commas(Items, Parts, []).

commas([], Parts, Parts).
commas([Item|Items], [Item, ','|Parts0], Parts) :-
    commas(Items, Parts0, Parts).

choices_parts([], []).
choices_parts([Choice|Choices], Parts0) :-
    commas(Choice, Parts0, Parts),
    choices_parts(Choices, Parts).

bundles_parts([], _, []).
bundles_parts([Stem-Tips|Bundles], Words, Parts0) :-
    (   Words == 1
    ->  Parts0 = [Stem, ',', Tips, ','|Parts]
    ;   words(Words, Stem, Parts0, Parts1),
        words(Words, Tips, Parts1, Parts)
    ),
    bundles_parts(Bundles, Words, Parts).

words(1, Word, [Word, ','|Parts], Parts) :-
    !.
words(Count, Bitset, Parts0, Parts) :-
    Lows is Count >> 1,
    Highs is Count - Lows,
    High is Bitset >> (56 * Lows),
    Low is Bitset - (High << (56 * Lows)),
    words(Lows, Low, Parts0, Parts1),
    words(Highs, High, Parts1, Parts).
