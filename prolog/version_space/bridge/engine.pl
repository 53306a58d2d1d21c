:- module(version_space_bridge_engine, []).
:- use_module('../../version_space').
:- use_module(replies).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The library, asked by Python

Python states facts, and asks questions that the public predicates answer. Values
come as numbers or as coded atoms. Replies are JSON, as replies.pl writes it.
A hypothesis is `null`, or lists the numbers of its conditions. Each reply that has
hypotheses ends with a *glossary*: the [Place, Constraint] of each number.

Python numbers each space, taxonomy and open search, and says when it drops one.
A search is a Prolog engine, so Python can take turns among several.
*/

:- public start/0, job/3.
:- dynamic search_engine/2.             % Id, Engine
:- dynamic idle_engine/1.

% A small job loads what most jobs need, while Python is still busy with its own start.
start :-
    examples_space([x:[a, b], y:[a, b]], [+[a, a], -[b, b]], Space),
    forall(member(Asked, [status, size(inf), shortest(1, inf)]), reply(Asked, held(Space), _)).

%!  job(+Job, +Dropped, -Json:string) is det.
%
%   Job is Facts-Request. Json is an object with a `limit` if the request is past one.

job(Facts-Request, Dropped, Json) :-
    forall(member(Id, Dropped), drop(Id)),
    catch(( forall(member(Fact, Facts), state(Fact)),
            request(Request, Reply),
            json(Reply, Json)
          ),
          error(resource_error(Resource), Context),
          past_limit(Resource, Context, Json)).

past_limit(Resource, Context, Json) :-
    (   Resource == pairs
    ->  Context = context(_, Message)
    ;   Message = 'the answer does not fit in the memory that Prolog has; use the engine python'
    ),
    format(string(Json), "{\"limit\": \"~w\"}", [Message]).

drop(Id) :-
    forall(retract(search_engine(Id, Engine)), engine_destroy(Engine)),
    nb_delete(Id),
    ( current_predicate(Id:dgeneralizes/2) -> retractall(Id:dgeneralizes(_, _)) ; true ).

% A global variable is not copied when it is read, so a space keeps what it has worked out.
state(edges(Id, Edges)) :-
    forall(member(Specific-General, Edges), assertz(Id:dgeneralizes(Specific, General))).
state(space(Id, Attributes, Examples)) :-
    examples_space(Attributes, Examples, Space),
    nb_setval(Id, held(Space, Attributes-Examples, no_parts)).

request(ask(Id, Question), Reply) :-
    nb_getval(Id, Held),
    reply(Question, Held, Reply).
request(open(Id, Of, Search), Reply) :-
    nb_getval(Of, Held),
    search(Search, Held, First, Goal),
    ( retract(idle_engine(Engine)) -> true ; engine_create(Batch, serve(Batch), Engine) ),
    engine_post(Engine, First-Goal),
    assertz(search_engine(Id, Engine)),
    request(next(Id), Reply).
request(next(Id), Reply) :-
    retract(search_engine(Id, Engine)),         % an error destroys the engine
    engine_next(Engine, Reply),
    (   Reply = [true|_]
    ->  assertz(search_engine(Id, Engine))
    ;   idle_engine(_)
    ->  engine_destroy(Engine)
    ;   assertz(idle_engine(Engine))
    ).

% An engine does one search after another, as growing its stacks can take as long as a search.
serve(Batch) :-
    repeat,
    engine_fetch(First-Goal),
    batches(First, Goal, Batch).

batches(First, Goal, Batch) :-
    (   batch(First, Goal, Batch)
    ;   Batch = [false, [], []]
    ),
    ( Batch = [false|_] -> ! ; true ).

reply(Question, Held, Reply) :-
    arg(1, Held, Space),
    once(reply(Question, Space, Held, Reply)).

reply(collapsed, Space, _, Reply) :-
    ( specific(Space, _) -> Reply = false ; Reply = true ).
reply(status, Space, _, Reply) :-
    space_status(Space, Status),
    plain(Status, Reply).
reply(conflict, Space, _, Numbers) :-
    findall(Number, ( space_conflict(Space, Conflict), member(Number-_, Conflict) ), Numbers).
reply(size(Seconds), Space, _, Reply) :-
    space_size(Space, Size, [time_limit(Seconds)]),
    count(Size, Reply).
reply(shortest(Count, Seconds), Space, _, [Members, Complete, Optimal, Glossary]) :-
    space_shortest(Space, Count, Hypotheses,
                   [time_limit(Seconds), complete(Complete), optimal(Optimal)]),
    new_book(Book),
    maplist(sparse(Book), Hypotheses, Members),
    glossary(Book, Glossary).
reply(verdicts(Instances), Space, _, Reply) :-
    maplist(space_verdict(Space), Instances, Verdicts),
    plain(Verdicts, Reply).
reply(parts, Space, Held, Lists) :-
    findall(Places-Part, space_part(Space, Places, Part), Pairs),
    maplist(arg(1), Pairs, Lists),
    compound_name_arguments(Parts, parts, Pairs),
    nb_setarg(3, Held, Parts).
reply(votes(Number, Instances, Seconds), _, held(_, _, Parts), Reply) :-
    arg(Number, Parts, _-Part),
    get_time(Began),
    maplist(votes(Part, Began, Seconds), Instances, Reply).
reply(question(Skip, Turn, Seconds), Space, _, [Values, Count, Optimal]) :-
    space_question(Space, Instance, Votes,
                   [skip(Skip), turn(Turn), time_limit(Seconds), optimal(Optimal)]),
    plain(Instance, Values),
    count(Votes, Count).
reply(question(_, _, _), _, _, null).

votes(Space, Began, Seconds, Instance, Reply) :-
    get_time(Now),
    ( Seconds == inf -> Left = inf ; Left is Began + Seconds - Now ),
    ( Left > 0 -> space_votes(Space, Instance, Votes, [time_limit(Left)]) ; Votes = unknown ),
    count(Votes, Reply).

% search(+Search, +Held, -FirstBatch, -Goal), where call(Goal, Book, Answer) gives the answers.
search(specific, held(Space, _, _), 4, each(specific(Space))).
search(members, held(Space, _, _), 16, each(space_member(Space))).
search(bundles, held(Space, _, _), 1, bundles(Space)).
search(steps(Limit), held(Space, _, _), 1, step(Space, Limit)).
search(find_s, held(_, As-Es, _), 2, each(find_s(As, Es))).
search(dual_find_s, held(_, As-Es, _), 2, each(dual_find_s(As, Es))).

:- public each/3, specific/2, bundles/3, step/4.
:- meta_predicate each(1, +, -), batch(+, 2, -).

each(Goal, Book, Answer) :-
    call(Goal, Hypothesis),
    sparse(Book, Hypothesis, Answer).

specific(Space, Hypothesis) :-
    space_specific(Space, Hypothesis, [sample(true)]).

bundles(Space, _, Answer) :-
    space_bundles(Space, Factors),
    (   Factors == none()
    ->  Answer = null
    ;   maplist(factor, Factors, Arrays),
        array(Arrays, Answer)
    ).

% A factor is [Conditions, Crosswise, Stems, Tips].
factor(factor(Conditions, Bundles), Array) :-
    findall(Pair, ( member(Rank-Constraint, Conditions), plain([Rank, Constraint], Pair) ), Pairs),
    (   Bundles = crosswise(Stems, Tips)
    ->  Crosswise = true
    ;   Crosswise = false,
        pairs_keys_values(Bundles, Stems, Tips)
    ),
    maplist(bitsets, [Stems, Tips], Arrays),
    array([Pairs, Crosswise|Arrays], Array).

step(Space, Limit, Book, [S, G, Sources]) :-
    catch(space_step(Space, step(_, _, S0, G0, _, Candidates), [limit(Limit), time_limit(0)]),
          error(resource_error(candidates), _),
          fail),
    maplist(maplist(sparse(Book)), [S0, G0], [S, G]),
    sources(Candidates, Book, Sources).

% Candidates that have one source are sent together, as [Boundary, Source, Hypotheses, Fates].
sources([], _, []).
sources([First|Candidates], Book, [[Boundary, Source, Hypotheses, Fates]|Sources]) :-
    First = candidate(Side, _, _, From),
    string_upper(Side, Boundary),
    sparse(Book, From, Source),
    replacements([First|Candidates], Side, From, Book, Hypotheses, Fates, Others),
    sources(Others, Book, Sources).

replacements([candidate(Side, H, Fate, Source)|Candidates], Side, From, Book,
             [Hypothesis|Hypotheses], [Text|Fates], Others) :-
    Source == From,
    !,
    sparse(Book, H, Hypothesis),
    atom_string(Fate, Text),
    replacements(Candidates, Side, From, Book, Hypotheses, Fates, Others).
replacements(Others, _, _, _, [], [], Others).

% A batch is [More, Answers, Glossary]. Batches grow for as long as they come quickly.
batch(First, Goal, [More, Answers, Glossary]) :-
    Size = count(First),
    Clock = since(0),
    restart(Clock),
    new_book(Book),
    findnsols(Size, Answer, call(Goal, Book, Answer), Answers),
    glossary(Book, Glossary),
    arg(1, Size, Full),
    ( length(Answers, Full) -> More = true ; More = false ),
    get_time(Now),
    arg(1, Clock, Began),
    ( Now - Began < 0.004 -> Next is 2*Full, nb_setarg(1, Size, Next) ; true ),
    ( true ; restart(Clock), fail ).    % on resuming, so that Python's time is left out

restart(Clock) :-
    get_time(Now),
    nb_setarg(1, Clock, Now).

% A book is book(Trie, Count), with the number of each condition that is not yet in a glossary.
new_book(book(Trie, 0)) :-
    trie_new(Trie).

glossary(Book, Glossary) :-
    arg(1, Book, Trie),
    findall(Number-[Place, Plain],
            ( trie_gen(Trie, Place-Constraint, Number), plain(Constraint, Plain) ),
            Pairs),
    keysort(Pairs, Sorted),
    maplist(arg(2), Sorted, Glossary),
    trie_destroy(Trie),
    trie_new(Empty),
    nb_setarg(1, Book, Empty),
    nb_setarg(2, Book, 0).

sparse(Book, Hypothesis, Numbers) :-
    ( Hypothesis == none() -> Numbers = null ; conditions(Hypothesis, 1, Book, Numbers) ).

conditions([], _, _, []).
conditions([Constraint|Vector], Place, Book, Numbers0) :-
    (   Constraint = any()
    ->  Numbers0 = Numbers
    ;   Numbers0 = [Number|Numbers],
        Book = book(Trie, Count),
        (   trie_lookup(Trie, Place-Constraint, Number)
        ->  true
        ;   Number = Count,
            trie_insert(Trie, Place-Constraint, Number),
            More is Count + 1,
            nb_setarg(2, Book, More)
        )
    ),
    Next is Place + 1,
    conditions(Vector, Next, Book, Numbers).
