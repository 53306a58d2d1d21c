:- module(version_space_bridge_clauses, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../../version_space').
:- use_module('../budget', [hurry/1]).
:- use_module('../clauses/files', [file_terms/4]).
:- use_module('../clauses/pace', [attempt/3, watching/2]).
:- use_module('../clauses/text').
:- use_module(goals, []).

:- meta_predicate
    try(+, +, 0),
    some(+, +, +, ?, 0, -, -).

/** <module> What `pyvs induce` asks of the public predicates, within one budget

The program comes first, and has all the time that it needs. G, the least general
generalisation and a conflict each get a small effort, unless more is asked for.
A *budget* is budget(End, Asked), with the time at which all must end.

Notes and progress are printed as they arise, each on a line that starts with a
control character, to tell it from what the background prints.
*/

:- public start/0, job/3.

%!  start is det.
%
%   As for goals, and load the search while Python reads the task.

start :-
    version_space_bridge_goals:start,
    use_module(library(version_space/clauses/induce), []).

%!  job(+Job, +Dropped, -Json:string) is det.
%
%   Job is induce(Folder, Files, Declarations, New, options(Seconds, Limit, Thorough)).
%   New lists the new examples, each text(Text) or file(File). Json has a [Key, Value]
%   for each answer, or only [refused, Why] for a task that makes no sense.
%
%   The job `warm` loads the rest of the search, for the tasks that follow.

job(warm, _, "") :-
    forall(member(File, [clash, reason, status, verdicts]),
           use_module(library(version_space/clauses/File), [])).
job(induce(Folder, Files, Declarations, New, Options), _, Json) :-
    working_directory(_, Folder),
    call_cleanup(induce(Files, Declarations, New, Options, Fields), flush_output(user_output)),
    version_space_bridge_goals:value_json([], Fields, Json).

induce(Files, Declarations, New, Options, Fields) :-
    (   current_prolog_flag(unix, true)     % so that Ctrl-C can ask for the best so far
    ->  on_signal(usr1, _, hurry),
        current_prolog_flag(pid, Process),
        say(process, Process)
    ;   true
    ),
    catch(task(Files, Declarations, New, Space, Pool, Fields, Rest), error(Formal, Context), true),
    (   var(Formal)
    ->  watching(say(progress), space_sharing(Space, answers(Space, Pool, Options, Rest, [])))
    ;   Formal = background_error(_, _)
    ->  throw(error(Formal, Context))
    ;   phrase(prolog:translate_message(error(Formal, Context)), Lines),
        with_output_to(string(Why), print_message_lines(current_output, '', Lines)),
        Fields = [[refused, Why]]
    ).

task(Files, Declarations, New, Space, Pool) -->
    {   task_space(Files, Space, [ declarations(Declarations), notes(Notes), module(Module),
                                   examples(Examples), bounds(Literals-Variables)
                                 ]),
        forall(member(Note, Notes), note(Note)),
        findall(Example, ( member(Source, New), new_example(Source, Module, Example) ), Pool),
        forall(member(Example, Pool), \+ space_covers(Space, none(), Example)),    % checks it
        maplist(atom_text, Pool, Texts),
        findall(-, member(+_, Examples), Positives),
        maplist(length, [Positives, Examples], Counts)
    },
    [[examples, Counts], [bounds, [Literals, Variables]], [pool, Texts]].

new_example(text(Text), Module, Example) :-
    (   version_space_bridge_goals:one_term(Text, Example, [module(Module)])
    ->  true
    ;   throw(error(task_error(one_example(Text)), _))
    ).
new_example(file(File), Module, Example) :-
    file_terms(File, Module, any, Terms),
    member(Term, Terms),
    (   nonvar(Term),
        ( Term = pos(Example) ; Term = neg(Example) )
    ->  true
    ;   Example = Term
    ).

note(passed(Text)) :-
    say(passed, Text).
note(assumed(Declaration)) :-
    declaration_text(Declaration, Text),
    say(assumed, Text).

say(Kind, Text) :-
    format(user_output, "\x1\~w ~w~n", [Kind, Text]),
    flush_output(user_output).

answers(Space, Pool, options(Seconds, Limit, Thorough)) -->
    {   get_time(Start),
        ( Seconds == inf -> End = inf ; End is Start + Seconds ),
        program(Space, Seconds, Program, Finished),
        findall(Answer, asked(Thorough, Limit, Program, Answer), Asked),
        Budget = budget(End, Asked),
        (   try(Budget, status, space_status(Space, Status))
        ->  true
        ;   ( Program = [_] -> Status = consistent ; Status = unknown )
        ),
        maplist(sized_text, Program, Sized)
    },
    [[program, Sized], [finished, Finished], [status, Status]],
    (   { Status == collapsed }
    ->  conflict(Space, Budget)
    ;   { Status == unknown }
    ->  []
    ;   verdicts(Space, Pool, Budget),
        general(Space, Status, Program, Limit, Budget),
        lgg(Space, Budget)
    ).

program(Space, Seconds, Program, Finished) :-
    (   catch(induce(Space, Program, [time_limit(Seconds), optimal(Finished)]),
              error(resource_error(time), _),
              Program-Finished = []-false)
    ->  true
    ;   Program-Finished = []-true
    ).

sized_text(Term, [Text, Size]) :-
    clause_text(Term, Text),
    clause_term(Atom-Goals, Term),
    length([Atom|Goals], Size).

asked(true, _, _, Answer) :-
    member(Answer, [conflict, reason, general, lgg]).
asked(_, inf, _, general).
asked(_, _, [], conflict).              % why there is no program is then the only answer

conflict(Space, Budget) -->
    (   { try(Budget, conflict, space_conflict(Space, Conflict, [earliest(false)])) }
    ->  {   pairs_values(Conflict, Examples),
            maplist(labelled_text, Examples, Texts),
            some(Budget, reason, inf, Reason, space_reason(Space, Conflict, Reason), Reasons, _)
        },
        [[conflict, Texts]],
        ( { last(Reasons, Last), Last =.. Words } -> [[reason, Words]] ; [] )
    ;   []
    ).

labelled_text(+Example, Text) :-
    atom_text(pos(Example), Text).
labelled_text(-Example, Text) :-
    atom_text(neg(Example), Text).

verdicts(Space, Pool, Budget) -->
    {   some(Budget, verdicts, inf, Example-Verdict,
             ( member(Example, Pool), space_verdict(Space, Example, Verdict) ), Judged, _),
        findall([Text, Said], ( member(Each-Said, Judged), atom_text(Each, Text) ), Rows),
        findall(Each, member(Each-unknown, Judged), Open)
    },
    [[verdicts, Rows]],
    (   { question(Space, Open, Budget, Question), atom_text(Question, Asked) }
    ->  [[question, Asked]]
    ;   []
    ).

question(Space, [First|Others], Budget, Question) :-
    Options = [pool([First|Others]), voters(200), time_limit(inf), optimal(_)],
    (   Others \== [],
        try(Budget, question, space_question(Space, Question, _, Options))
    ->  true
    ;   Question = First
    ).

general(Space, Status, Program, Limit, Budget) -->
    {   (   Limit == 0
        ->  General-Complete = []-false
        ;   Status == converged
        ->  General-Complete = Program-true
        ;   some(Budget, general, Limit, Clause, space_general(Space, Clause), General, Complete)
        ),
        maplist(clause_text, General, Texts)
    },
    [[general, Texts], [general_complete, Complete]].

lgg(Space, Budget) -->
    (   {   try(Budget, lgg,
                catch(space_specific(Space, Clause), error(task_error(lgg_too_large(_)), _), fail)),
            clause_text(Clause, Text)
        }
    ->  [[lgg, Text]]
    ;   []
    ).

% Inferences for an answer that was not asked for. Ten million take about half a second.
effort(conflict, 50_000_000).
effort(reason,    1_500_000).
effort(general,   2_000_000).
effort(lgg,         300_000).
effort(question,  5_000_000).

try(budget(End, Asked), Answer, Goal) :-
    (   \+ memberchk(Answer, Asked),
        effort(Answer, Effort)
    ->  true
    ;   Effort = inf
    ),
    (   End == inf
    ->  Seconds = inf
    ;   get_time(Now),
        Seconds is max(0, End - Now)
    ),
    attempt(Seconds, Effort, Goal).

% Found are the first solutions, at Most so many. Complete says whether there are no others.
some(Budget, Answer, Most, Template, Goal, Found, Complete) :-
    trie_new(Kept),
    (   try(Budget, Answer,
            forall(call_nth(Goal, Place), ( Place =< Most, trie_insert(Kept, Place, Template) )))
    ->  Complete = true
    ;   Complete = false
    ),
    findall(Place-Solution, trie_gen(Kept, Place, Solution), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Found).
