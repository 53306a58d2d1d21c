:- module(version_space_bridge_engine, []).
:- use_module('../../version_space').
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The library, asked by Python

Python states facts, and asks questions that the public predicates answer. Values
come as numbers or as coded atoms. Replies are JSON, in which an atom is a string,
a compound is the list of its name and arguments, and a long integer is a string
in hexadecimal. A hypothesis is `null`, or lists [Place, Constraint] where it is
not any().

Python numbers each space, taxonomy and open search, and says when it drops one.
A search is a Prolog engine, so Python can take turns among several.
*/

:- public start/0, job/3.
:- dynamic search_engine/2.             % Id, Engine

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

% G comes as json(Text), since joining long texts is twenty times as quick as writing them.
json(json(Json), Json) :-
    !.
json([More, [json(First)|Others]|Rest], Json) :-
    !,
    array([json(First)|Others], Answers),
    array([More, Answers|Rest], json(Json)).
json(Term, Json) :-
    format(string(Json), "~q", [Term]).

array(Terms, json(Json)) :-
    maplist(json, Terms, Texts),
    commas(Texts, Pieces),
    atomics_to_string(['['|Pieces], Json).

commas([], [']']).
commas([Text|Texts], [Text|Pieces0]) :-
    ( Texts == [] -> Pieces0 = Pieces ; Pieces0 = [','|Pieces] ),
    commas(Texts, Pieces).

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
    search(Search, Held, First, Answer, Goal),
    engine_create(Batch, batch(First, Answer, Goal, Batch), Engine),
    assertz(search_engine(Id, Engine)),
    request(next(Id), Reply).
request(next(Id), Reply) :-
    retract(search_engine(Id, Engine)),         % an error destroys the engine
    ( engine_next(Engine, Reply) -> true ; Reply = [false, []] ),
    (   Reply = [true, _]
    ->  assertz(search_engine(Id, Engine))
    ;   catch(engine_destroy(Engine), error(existence_error(_, _), _), true)
    ).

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
reply(shortest(Count, Seconds), Space, _, [Members, Complete, Optimal]) :-
    space_shortest(Space, Count, Hypotheses,
                   [time_limit(Seconds), complete(Complete), optimal(Optimal)]),
    maplist(sparse, Hypotheses, Members).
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

% search(+Search, +Held, -FirstBatch, -Answer, -Goal)
search(specific, held(Space, _, _), 4, Answer, each(specific(Space), Answer)).
search(members, held(Space, _, _), 16, Answer, each(space_member(Space), Answer)).
search(bundles, held(Space, _, _), 1, Answer, bundles(Space, Answer)).
search(steps(Limit), held(Space, _, _), 1, Answer, step(Space, Limit, Answer)).
search(find_s, held(_, As-Es, _), 2, Answer, each(find_s(As, Es), Answer)).
search(dual_find_s, held(_, As-Es, _), 2, Answer, each(dual_find_s(As, Es), Answer)).

:- public each/2, specific/2, bundles/2, step/3.
:- meta_predicate each(1, -), batch(+, ?, 0, -).

each(Goal, Answer) :-
    call(Goal, Hypothesis),
    sparse(Hypothesis, Answer).

specific(Space, Hypothesis) :-
    space_specific(Space, Hypothesis, [sample(true)]).

bundles(Space, Answer) :-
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

bitsets(Bitsets, Array) :-
    maplist(base_32, Bitsets, Texts),
    array(Texts, Array).

base_32(Bitset, json(Text)) :-
    format(string(Text), "\"~32r\"", [Bitset]).

step(Space, Limit, [S, G, Candidates]) :-
    catch(space_step(Space, step(_, _, S0, G0, _, Found), [limit(Limit), time_limit(0)]),
          error(resource_error(candidates), _),
          fail),
    maplist(maplist(sparse), [S0, G0], [S, G]),
    maplist(candidate, Found, Candidates).

candidate(candidate(Side, H, Fate0, From), [Boundary, Hypothesis, Fate, Source]) :-
    string_upper(Side, Boundary),
    atom_string(Fate0, Fate),
    sparse(H, Hypothesis),
    sparse(From, Source).

% A batch is [More, Answers]. Batches grow for as long as they come quickly.
batch(First, Answer, Goal, [More, Answers]) :-
    Size = count(First),
    Clock = since(0),
    restart(Clock),
    findnsols(Size, Answer, Goal, Answers),
    arg(1, Size, Full),
    ( length(Answers, Full) -> More = true ; More = false ),
    get_time(Now),
    arg(1, Clock, Began),
    ( Now - Began < 0.004 -> Next is 2*Full, nb_setarg(1, Size, Next) ; true ),
    ( true ; restart(Clock), fail ).    % on resuming, so that Python's time is left out

restart(Clock) :-
    get_time(Now),
    nb_setarg(1, Clock, Now).

sparse(Hypothesis, Constraints) :-
    ( Hypothesis == none() -> Constraints = null ; constraints(Hypothesis, 1, Constraints) ).

constraints([], _, []).
constraints([Constraint|Vector], Place, Pairs0) :-
    (   Constraint == any()
    ->  Pairs0 = Pairs
    ;   plain(Constraint, Plain),
        Pairs0 = [[Place, Plain]|Pairs]
    ),
    Next is Place + 1,
    constraints(Vector, Next, Pairs).

plain(Term, Plain) :-
    (   number(Term)
    ->  Plain = Term
    ;   is_list(Term)
    ->  maplist(plain, Term, Plain)
    ;   atom(Term)
    ->  atom_string(Term, Plain)
    ;   compound_name_arguments(Term, Name, Arguments),
        plain([Name|Arguments], Plain)
    ).

count(Count, Plain) :-
    (   integer(Count)
    ->  hexadecimal(Count, Plain)
    ;   Count == inf
    ->  Plain = "inf"
    ;   Plain = null
    ).

hexadecimal(Integer, Text) :-
    format(string(Text), "~16r", [Integer]).
