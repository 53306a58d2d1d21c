:- module(vs_clause_induce,
          [ file_space/3,               % +Task, -Space, +Options
            sharing/2,                  % +Space, :Goal
            task_program/4,             % +Task, +Seconds, -Program, -Finished
            write_program/1,            % +Task
            any_conflict/2,             % +Space, -Conflict
            conflict_reason/3,          % +Space, +Conflict, -Reason
            collapse_reason/3           % +Space, +Seconds, -Reason
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2, nth1/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../budget', [in_time/3]).
:- use_module('../languages/clauses', []).
:- use_module('../space').
:- use_module(inquiry).
:- use_module(task, [declarations/2, files_task/5, signed/3]).
:- use_module(text, [clause_term/2, clause_text/2]).
:- autoload('../answers/conflict', [conflict/2]).
:- autoload(clash, [clash_conflict/3]).
:- autoload(reason, [reason/3]).

:- meta_predicate
    sharing(+, 0),
    about(+, -, 0).

/** <module> What the library offers for clauses alone; see version_space.pl */

%!  file_space(+Task, -Space, +Options) is det.

file_space(Task, Space, Options) :-
    ( is_list(Task) -> Files = Task ; Files = [task-Task] ),
    option(declarations(Given), Options, []),
    declarations(Given, Checked),
    files_task(Files, Checked, Positives-Negatives, Bias, Notes),
    (   option(notes(Notes), Options)
    ->  true
    ;   forall(member(Note, Notes), print_message(informational, vs_task(Note)))
    ),
    bias{module:Module, declarations:Declarations, max_body:Literals, allowed_vars:Variables}
        :< Bias,
    signed(Examples, Positives, Negatives),
    option(examples(Examples), Options, Examples),
    option(module(Module), Options, Module),
    option(bounds(Literals-Variables), Options, Literals-Variables),
    Space = space(given(Module:attributes(clauses(Declarations)), Examples),
                  vs_clauses:Bias, Positives-Negatives).

about(Space, Inquiry, Goal) :-
    (   space_language(Space, vs_clauses:Bias)
    ->  arg(3, Space, Examples),
        inquiring(Bias, Examples, Inquiry, Goal)
    ;   throw(error(not_in_language(clauses), _))
    ).

%!  sharing(+Space, :Goal) is semidet.

sharing(Space, Goal) :-
    once(about(Space, _, Goal)).

%!  task_program(+Task, +Seconds, -Program, -Finished) is det.
%
%   Program lists clauses, or is `none`.

task_program(Task, Seconds, Program, Finished) :-
    (   subsumes_term(space(_, _, _), Task)
    ->  Space = Task
    ;   file_space(Task, Space, [])
    ),
    once(about(Space, Inquiry, smallest_program(Inquiry, Seconds, Clauses, Finished))),
    (   Clauses == none
    ->  Program = none
    ;   maplist(clause_term, Clauses, Program)
    ).

%!  write_program(+Task) is det.

write_program(Task) :-
    task_program(Task, inf, Program, Finished),
    (   Finished == false
    ->  format("% The search ran out of memory, so there may be a better answer.~n")
    ;   Program == none
    ->  format("% No program fits; see space_conflict/2 and space_reason/2.~n")
    ;   true
    ),
    forall(( member(Term, Program), clause_text(Term, Text) ), format("~w~n", [Text])).

%!  any_conflict(+Space, -Conflict) is semidet.

any_conflict(Space, Conflict) :-
    once(about(Space, Inquiry,
               (   inquiry_clash(Inquiry, Clash),
                   inquiry_search(Inquiry, Search),
                   clash_conflict(Search, Clash, Found)
               ))),
    space_given(Space, _, Examples),
    findall(Number-Example,
            ( member(Example, Found), once(nth1(Number, Examples, Example)) ),
            Numbered),
    keysort(Numbered, Conflict).

%!  conflict_reason(+Space, +Conflict, -Reason) is multi.

conflict_reason(Space, Conflict, Reason) :-
    pairs_values(Conflict, Examples),
    signed(Examples, Positives, Negatives),
    about(Space, Inquiry,
          ( inquiry_search(Inquiry, Search), reason(Search, Positives-Negatives, Found) )),
    Reason = Found.

%!  collapse_reason(+Space, +Seconds, -Reason) is semidet.

collapse_reason(Space, Seconds, Reason) :-
    sharing(Space,
            (   ask(Space, collapsed),
                conflict(Space, Conflict),
                findall(Found, in_time(Seconds, conflict_reason(Space, Conflict, Found), late(_)),
                        Reasons)
            )),
    last([unknown|Reasons], Reason).
